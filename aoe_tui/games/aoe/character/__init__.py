"""Sheets, orders, skills, items and statuses (3.6 to 3.10)."""
