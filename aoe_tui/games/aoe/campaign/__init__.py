"""Play between fights: scenes, crafting, romance, the last check and growth (3.14)."""
