"""The entry point, which tunes Python and Textual before the rest of the program is imported."""

import gc
import os
import sys


def tune() -> None:
    """Set up Python and Textual for a quick start and a quick answer to each key."""
    # Imports make many objects that all stay alive, so collecting them only delays the start.
    gc.set_threshold(100_000)
    # The thread that works out odds gives way to a key at once.
    sys.setswitchinterval(0.0002)
    # A key that comes just after a paint need not wait out a long frame.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    # Starting in the app's own theme spares Textual a second parse of all its styles.
    os.environ["TEXTUAL_THEME"] = "ansi-dark"


def main() -> None:
    """Run the command line. Windows lacks the file locks and the terminal calls that it needs."""
    if sys.platform == "win32":
        from aoe_tui.i18n.environment import language_of
        from aoe_tui.i18n.translator import Translator

        sys.exit(Translator(None, language_of(os.environ)).text("cli.windows"))
    tune()
    from aoe_tui import cli

    cli.main()


if __name__ == "__main__":
    main()
