"""Verse World. Section numbers are those of its rulebook."""
