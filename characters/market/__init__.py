"""Buying and selling for silver."""
