"""Reads the manual's examples, and plays the guide in the real app, for its test and pictures."""
