"""What every import and export needs: text from bytes, tables from text, and downloads."""
