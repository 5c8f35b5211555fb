"""The games and the table that runs them, with no terminal and no campaign files."""
