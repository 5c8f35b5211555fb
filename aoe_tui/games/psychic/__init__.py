"""The psychic d100 game: percent checks, elemental attacks and One More."""
