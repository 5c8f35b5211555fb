"""The form that draws any verb."""
