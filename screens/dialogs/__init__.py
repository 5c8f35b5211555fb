"""Screens that open over another, and return to it when they close."""
