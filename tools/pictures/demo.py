"""A tour of each screen of a game's demo."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from rich.terminal_theme import TerminalTheme

from aoe_tui.core.catalogues import Language
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.fight import order
from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from data.campaigns.demo import create_demo
from data.campaigns.following import Follower
from data.campaigns.home import Home
from screens.app import GameMasterApp
from screens.gm.combat_rows import is_in_danger
from screens.player.watch import WatchApp
from tools.pictures.drawing import Size, as_html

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
SEED = 8
_MAX_ACTIONS = 30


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
