"""How each side plays in a forecast."""
