"""Screens that open over another, and close again."""
