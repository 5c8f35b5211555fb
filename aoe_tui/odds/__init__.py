"""Exact odds, advice and forecasts. They run a game's real rules, and have none of their own."""
