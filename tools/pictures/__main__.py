"""Take pictures of the real app. It needs Chromium, pngquant and a Japanese font.

    python -m tools.pictures
    python -m tools.pictures /tmp/pictures --size 160x48 --theme light --language ja

The first retakes the pictures of the guide and the READMEs. The second writes one sheet, with each
screen of a game's demo. `--theme` is the terminal's palette, and `NO_COLOR=1` works as it does in a
terminal.
"""

import argparse
import asyncio
from pathlib import Path

from aoe_tui.core.catalogues import LANGUAGES
from aoe_tui.games.registry import DEFAULT_GAME, GAMES
from tools.pictures.demo import SEED, TOUR, tour
from tools.pictures.drawing import THEMES, write_screens
from tools.pictures.manual import retake


def main() -> None:
    """Take the pictures that the command line asks for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--game", choices=list(GAMES), default=DEFAULT_GAME)
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--theme", choices=list(THEMES), default="dark")
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--only", nargs="+", choices=[*TOUR, "watch"])
    options = parser.parse_args()
    if options.folder is None:
        retake()
        return
    columns, rows = map(int, options.size.split("x"))
    size = (columns, rows)
    theme = THEMES[options.theme]
    screens = asyncio.run(tour(options.game, options.language, size, theme, options.seed))
    chosen = [screens[name] for name in options.only or screens]
    name = f"{options.game}-{options.size}-{options.theme}-{options.language}.png"
    options.folder.mkdir(parents=True, exist_ok=True)
    asyncio.run(write_screens(options.folder / name, chosen, size))


if __name__ == "__main__":
    main()
