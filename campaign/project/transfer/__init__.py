"""Importing any file into a campaign, and the page that leads to every export."""
