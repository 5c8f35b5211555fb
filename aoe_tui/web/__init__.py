"""The server that gives each player a seat on their own phone."""
