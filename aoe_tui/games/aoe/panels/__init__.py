"""What the screens show of this game."""
