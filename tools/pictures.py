"""Take pictures of the real app, playing a game's demo. It needs Chromium and a Japanese font.

    python -m tools.pictures /tmp/pictures --size 160x48 --theme light --language ja
    python -m tools.pictures docs --readme

The first writes one sheet with a picture of each screen. `--theme` is the terminal's palette, and
`NO_COLOR=1` works as it does in a terminal. The second retakes the pictures of the README.
"""

import argparse
import asyncio
import html
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from textual.app import App

from aoe_tui.core.catalogues import LANGUAGES, Language
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.fight import order
from aoe_tui.games.registry import DEFAULT_GAME, GAMES
from aoe_tui.session.table import Table
from data.campaigns.demo import create_demo
from data.campaigns.following import Follower
from data.campaigns.home import Home
from screens.app import GameMasterApp
from screens.gm.combat_rows import is_in_danger
from screens.player.watch import WatchApp

Size = tuple[int, int]

# Each picture, and the keys that lead to it from the one before.
TOUR = {
    "picker": [],
    "combat": ["enter", "2"],
    "status": ["s"],
    "roster": ["escape", "1"],
    "text": ["E"],
    "import": ["escape", "I", *"name,hp"],
    "ending": ["escape", "3"],
    "log": ["4"],
    "scenario": ["5"],
    "recap": ["R"],
    "help": ["escape", "2", "?", *"check"],
    "rule": [*["backspace"] * 5, *"crit"],
}
_TANGO = [
    (46, 52, 54),
    (224, 60, 60),
    (78, 154, 6),
    (196, 160, 0),
    (52, 101, 164),
    (160, 100, 170),
    (6, 152, 154),
    (211, 215, 207),
]
THEMES = {
    "dark": TerminalTheme((24, 24, 28), (220, 220, 220), _TANGO),
    "light": TerminalTheme((255, 255, 255), (30, 30, 30), _TANGO),
}
_CELL_WIDTH = 9
_CELL_HEIGHT = 19
_MARGIN = 8
_MAX_SHEET_WIDTH = 3000
_MAX_ACTIONS = 30
_PAGE = f"""<meta charset="utf-8"><style>
body {{ margin: 0; display: flex; flex-wrap: wrap; }}
pre {{ margin: 0; padding: {_MARGIN}px; outline: 1px solid gray; outline-offset: -1px;
  font: 15px/{_CELL_HEIGHT}px "DejaVu Sans Mono", "Noto Sans Mono CJK JP", monospace; }}
span {{ display: inline-block; height: {_CELL_HEIGHT}px; vertical-align: top; }}
.wide {{ letter-spacing: {2 * _CELL_WIDTH - 15}px; }}
</style>"""


def play_into_a_fight(table: Table) -> None:
    """Start the demo's fight, and play it as a forecast would until someone is in danger."""
    if not table.state.running:
        table.run("fight")
    table.run("initiative")
    if "attack" not in table.grammar:
        table.run(f'damage "{table.state.roster[0].name}" 9')
        return
    for _ in range(_MAX_ACTIONS):
        ready = order.ready(table)
        if not ready or any(map(is_in_danger, table.state.standing("party"))):
            return
        table.do(table.game.choose(table, ready[0], _most_hurt))
        while table.state.pending:
            table.run("decline")


def _most_hurt(people: Sequence[Character]) -> Character:
    return min(people, key=lambda who: who.hp / who.max_hp)


async def tour(
    game: str, language: Language, size: Size, theme: TerminalTheme, seed: int
) -> dict[str, str]:
    """Return each screen of a game's demo as HTML, by its name."""
    pictures = {}
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        name = create_demo(home, GAMES[game], language)
        with home.open(name) as campaign:
            play_into_a_fight(Table(campaign, seed))
        app = GameMasterApp(home, None, language)
        async with app.run_test(size=size) as pilot:
            for picture, keys in TOUR.items():
                await pilot.press(*keys)
                await app.pending_input.join()
                await pilot.pause()
                pictures[picture] = as_html(app, theme)
        watch = WatchApp(Follower(lambda: home.read(name)), language)
        async with watch.run_test(size=size) as pilot:
            await pilot.pause()
            pictures["watch"] = as_html(watch, theme)
    return pictures


def as_html(app: App[None], theme: TerminalTheme) -> str:
    """Return what an app shows, with each character in the cells that a terminal gives it."""
    lines = [_line_html(strip, theme) for strip in app.screen._compositor.render_strips()]
    colours = f"color: {theme.foreground_color.hex}; background: {theme.background_color.hex}"
    return f'<pre style="{colours}">' + "\n".join(lines) + "</pre>"


def _line_html(segments: Iterable[Segment], theme: TerminalTheme) -> str:
    spans = []
    for segment in segments:
        css = _css(segment.style or Style(), theme)
        for cells, characters in groupby(segment.text, cell_len):
            text = "".join(characters)
            kind = "wide" if cells == 2 else ""
            style = f"width: {cell_len(text) * _CELL_WIDTH}px; {css}"
            spans.append(f'<span class="{kind}" style="{style}">{html.escape(text)}</span>')
    return "".join(spans)


def _css(style: Style, theme: TerminalTheme) -> str:
    ink = style.color.get_truecolor(theme) if style.color else theme.foreground_color
    paper = theme.background_color
    if style.bgcolor:
        paper = style.bgcolor.get_truecolor(theme, foreground=False)
    if style.reverse:
        ink, paper = paper, ink
    css = f"color: {ink.hex}{'a0' if style.dim else ''}; background: {paper.hex};"
    if style.bold:
        css += "font-weight: bold;"
    if style.underline:
        css += "text-decoration: underline;"
    return css


def write_png(path: Path, pictures: Sequence[str], size: Size) -> None:
    """Have Chromium draw these pictures side by side, in as many rows as they need."""
    width = size[0] * _CELL_WIDTH + 2 * _MARGIN
    height = size[1] * _CELL_HEIGHT + 2 * _MARGIN
    across = max(1, min(len(pictures), _MAX_SHEET_WIDTH // width))
    down = (len(pictures) + across - 1) // across
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        page.write_text(_PAGE + "".join(pictures), encoding="utf-8")
        command = ["chromium", "--headless", "--no-sandbox", "--hide-scrollbars"]
        command += [f"--user-data-dir={folder}", f"--window-size={across * width},{down * height}"]
        command += [f"--screenshot={path.absolute()}", page.as_uri()]
        subprocess.run(command, check=True, capture_output=True)
    print(path)


def main() -> None:
    """Take the pictures that the command line asks for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--game", choices=list(GAMES), default=DEFAULT_GAME)
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--theme", choices=list(THEMES), default="dark")
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--seed", type=int, default=8)
    parser.add_argument("--only", nargs="+", choices=[*TOUR, "watch"])
    parser.add_argument("--readme", action="store_true")
    options = parser.parse_args()
    columns, rows = map(int, options.size.split("x"))
    size = (columns, rows)
    options.folder.mkdir(parents=True, exist_ok=True)
    for language in LANGUAGES if options.readme else [options.language]:
        theme = THEMES[options.theme]
        pictures = asyncio.run(tour(options.game, language, size, theme, options.seed))
        chosen = options.only or list(pictures)
        name = f"{options.game}-{options.size}-{options.theme}-{language}.png"
        if options.readme:
            chosen = ["combat"]
            name = "combat.png" if language == "en" else f"combat.{language}.png"
        write_png(options.folder / name, [pictures[picture] for picture in chosen], size)


if __name__ == "__main__":
    main()
