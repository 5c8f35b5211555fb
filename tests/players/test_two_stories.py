"""Two campaigns that differ only in what a viewer may not know give that viewer the same bytes."""

from itertools import product

import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.logs.formats import FORMATS
from aoe_tui.players.members import viewer_called
from aoe_tui.players.projection import Projection
from aoe_tui.players.view import build_players_view
from aoe_tui.players.viewer import TABLE
from data.exchange.sharing import SharedPieces
from tests.players.two_worlds import all_for, without_times
from tests.support.stories import PLAIN, log_of, story_table

OTHER = {
    "title": "Another Name",
    "gm": "Quite other",
    "other_title": "Orders",
    "other_to": "Goro",
    "other": "Betray them.\n\nTonight.",
    "stranger": "Twin",
    "low": 7,
    "high": 75,
    "beyond": 95,
    "deep": "They are all dead.",
    "unearned": "Cellar",
    "ahead": """## Roof

### NPC: Pilot

```aoe-tui
add Ghoul kind=enemy hp=9 template
encounter Top Ghoul:2
```

## Boat
""",
}

CHECKS = {
    "aoe": ("total=20", "total=21"),
    "verse": ("total=9", "total=8"),
    "psychic": ("value=50 total=30", "value=50 total=80"),
    "noisyblue": ("value=10 total=7", "value=10 total=15"),
}
"""For each game, a roll that earns the Ledger's first depth alone, and one that earns nothing."""


def steps(game):
    """Return pairs of lines, for the plain world and the other. None stands for no line at all."""
    earns, fails = CHECKS[game]

    def both(line):
        return tuple(line.format(**(PLAIN | changes)) for changes in ({}, OTHER))

    return [
        (None, "secret scene title=Boat"),
        both("scene title=Quay"),
        both("read"),
        both("share Tide"),
        both("share {other_title}"),
        (None, "share Orders to=Goro force why=Because"),
        ("share Letter", "share Letter to=Rin,Mei"),
        (None, "share Tide"),
        both("set Shirase gm-note={gm[0]}"),
        both("set {stranger} about={gm[0]}"),
        both("note Rain"),
        (None, "scene skip title=Roof"),
        both("scene title=Clinic"),
        both("set Shirase about=Doctor"),
        both("share Shirase"),
        (None, "secret set Shirase about=Killer"),
        both("say Shirase Sit down."),
        (None, "secret say Shirase Die."),
        both(f"check Rin clue=Ledger {earns}"),
        both(f"check Mei clue={{unearned}} {fails}"),
        (f"check Goro {earns} clue=Safe to=Mei", f"check Goro {earns} clue=Cellar to=Goro"),
        (None, "secret share Ledger"),
        (None, "secret scene close"),
        (None, "secret scene title=Roof"),
        both("set Rin name=Rina"),
        (None, "share Cellar"),
        (None, "undo"),
        both("session next force"),
    ]


def on_screen(table, member):
    """Return the state, the log and the rest of the screen, for the table or for one player."""
    viewer = viewer_called(table.store, member) if member else TABLE
    view = build_players_view(Projection(table.store, viewer))
    return all_for(table, viewer), view.heading, view.scene, view.member, view.people


def in_files(table, member):
    """Return every log that a viewer can be given, and the pieces for a shared table."""
    logs = [
        without_times(log_of(table, file_format, member=member, story=story))
        for file_format, story in product(FORMATS, (False, True))
    ]
    return logs, SharedPieces(table, [], for_udonarium=False).records


def first_name(table):
    return table.state.roster[0].name


@pytest.mark.parametrize("game", GAMES)
def test_the_table_and_one_player_cannot_tell_two_scenarios_apart(game):
    plain = story_table(game=game)
    other = story_table(game=game, **OTHER)
    for lines in steps(game):
        for table, line in zip((plain, other), lines, strict=True):
            if line:
                table.run(line)
        if lines[1] != "share Cellar":  # That is open, until it is undone.
            for member in (None, first_name(plain)):
                assert on_screen(plain, member) == on_screen(other, member), lines
    for member in (None, "Rina"):
        assert in_files(plain, member) == in_files(other, member)

    seen = log_of(plain, member="Rina")
    for text in ("The tide is red.", "the chapel", "Do not give blood.", "Six were", "Sit down."):
        assert text in seen
    assert in_files(plain, "Mei") != in_files(other, "Mei")


@pytest.mark.parametrize("game", GAMES)
def test_the_table_cannot_tell_that_anything_was_given_in_private(game):
    without = story_table("scene next", "session next force", game=game)
    given = story_table("scene next", "share Letter", "session next force", "share Map", game=game)
    for member in (None, "Goro"):
        assert on_screen(without, member) == on_screen(given, member)
        assert in_files(without, member) == in_files(given, member)
    assert on_screen(without, "Rin") != on_screen(given, "Rin")
