"""The parts that screens are made of.

All text is Rich `Text`, never a plain string, so that a name or a note is never read as markup.
"""
