"""Checks and their dice (3.4, 3.14-0 to 3.14-6)."""
