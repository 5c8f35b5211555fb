"""Declaring a game's sheet: its fields, its skills and items, and its panels."""
