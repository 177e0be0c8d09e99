"""Heroes from other programs' files, and catalogue entries from spreadsheets."""
