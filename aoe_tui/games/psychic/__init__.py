"""The psychic d100 game."""
