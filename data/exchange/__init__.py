"""Importing and exporting characters, for spreadsheets and other tools."""
