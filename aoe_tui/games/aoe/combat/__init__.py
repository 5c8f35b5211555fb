"""What this game does in a fight (3.8 to 3.13)."""
