"""The entry point. It tunes Python and Textual before anything is imported."""

import gc
import os
import sys


def tune() -> None:
    gc.set_threshold(
        100_000
    )  # Imports make many objects that all stay. Sweeping them only delays the start.
    sys.setswitchinterval(0.0002)  # The thread that works out odds gives way to a key at once.
    os.environ.setdefault(
        "TEXTUAL_FPS", "240"
    )  # A key just after a paint need not wait out a long frame.


def main() -> None:
    tune()
    from aoe_tui import cli

    cli.main()


if __name__ == "__main__":
    main()
