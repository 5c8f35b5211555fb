"""An attack from its first roll to its last hit."""
