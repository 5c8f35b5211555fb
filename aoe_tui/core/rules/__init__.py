"""The rules that all games share: HP, statuses, effects, contests and the fight."""
