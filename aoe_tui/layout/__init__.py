"""The layout of the log, for any screen or file: rows, their words, and folds."""
