"""The verbs that every game has, and the parts from which a game makes its own."""
