"""One package per game. Only the registry imports them."""
