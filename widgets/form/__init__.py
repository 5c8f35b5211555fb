"""The form, which lets the GM fill in any verb's arguments."""
