"""NoisyBlue."""
