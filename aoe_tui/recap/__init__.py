"""The recap of a session: a part to read out, and a part for the GM alone."""
