"""Act of Everything. Section numbers are those of its rulebook."""
