"""Reading a campaign's log by session, and writing it out in each format."""
