"""The command language: how verbs declare their arguments, and how lines are read and written."""
