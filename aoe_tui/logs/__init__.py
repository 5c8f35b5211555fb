"""Writing the log out."""
