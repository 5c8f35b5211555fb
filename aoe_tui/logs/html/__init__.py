"""The log as one HTML page."""
