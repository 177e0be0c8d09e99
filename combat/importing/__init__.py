"""Creatures from pasted stat blocks and from spreadsheets."""
