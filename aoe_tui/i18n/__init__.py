"""Putting messages and events into English or Japanese."""
