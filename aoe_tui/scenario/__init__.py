"""Scenarios as Markdown."""
