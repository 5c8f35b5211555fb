"""Campaigns on disk, and the demos."""
