"""What can happen at the table, as the log keeps it. Each game adds its own events."""
