"""Building a first-circle hero by points."""
