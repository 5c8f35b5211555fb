"""Dare, an invented game with one rule. It is the example of docs/dev/plugins.md."""
