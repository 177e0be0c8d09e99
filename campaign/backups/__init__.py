"""A backup is a zip of an SQLite database, the uploads and the secret key, whatever database is in use.

The migrations can bring an SQLite file of any age up to date, so every later Kaer can restore it.
"""
