"""The verbs that run a story: scenes, sharing, clue checks, speech and scenarios."""
