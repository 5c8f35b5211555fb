"""Exact odds, advice and forecasts. They run the real rules and hold none of their own."""
