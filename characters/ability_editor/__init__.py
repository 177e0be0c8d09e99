"""Writing an ability as sentences. Its types give the controls, and `words.py` and `lines.py` the words."""
