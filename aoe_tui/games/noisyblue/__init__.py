"""NoisyBlue: a game of 1D20 checks that succeed at or under a value."""
