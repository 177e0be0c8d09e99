"""Days between adventures: training, forging and blood oaths."""
