"""The registry of games, and the built-in ones. Each loads as a plug-in."""
