"""The rules of a fight: the order of turns, main actions, targets and the One More."""
