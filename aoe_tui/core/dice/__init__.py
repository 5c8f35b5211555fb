"""Describing, reading and rolling dice."""
