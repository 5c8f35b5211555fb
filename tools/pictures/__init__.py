"""Takes pictures of the real app. `__main__.py` says how."""
