"""Characters to and from spreadsheets and other tools."""
