"""The Textual app and its screens. No rule lives here."""

import os

# The Kitty keyboard protocol garbles what an IME commits. Textual reads this as it is imported.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
