"""Campaigns on disk: saving, backups, repair and upgrades."""
