"""Where the players' server listens, and starting, finding and stopping it."""
