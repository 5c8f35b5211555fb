"""The command language: how verbs declare their words, and how lines are read and written."""
