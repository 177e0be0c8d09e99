"""Campaigns without steps: free-text sheets, and scenes with a turn list."""
