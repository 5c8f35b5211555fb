"""What the players are shown, and what they never are."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aoe_tui.core.events.base import Event
from aoe_tui.core.messages import Refusal, message
from aoe_tui.games.registry import GAMES
from aoe_tui.logs.formats import FORMATS, export_log
from aoe_tui.players.events import events_for
from aoe_tui.players.projection import Projection
from aoe_tui.players.view import build_players_view
from aoe_tui.players.viewer import TABLE, Numbering
from aoe_tui.session.history import Entry
from tests.support.tables import demo_table, random_line, table_with

PLANTED = [
    "add Warden kind=boss hp=777001 alias=MARKalias",
    "skill Warden MARKskill",
    "add MARKentry kind=enemy hp=777002 hidden template",
    "add MARKhidden kind=boss hp=777003 hidden",
    "encounter MARKencounter MARKentry:2",
    "secret note MARKnote",
    "secret roll 1d6+777004 why=MARKwhy",
    "note MARKundone",
    "undo",
    "status Warden MARKstatus custom",
    "heal MARKhidden 1 why=MARKreason",
    "join MARKencounter",
]


def players_outputs(table):
    return [export_log(table, "Saga", form, "all", players=True) for form in FORMATS]


@pytest.mark.parametrize("game", GAMES)
@given(st.randoms(use_true_random=True))
def test_nothing_planted_reaches_the_players(game, random):
    table = demo_table(game, random.random())
    for line in PLANTED:
        table.run(line)
    for _ in range(60):
        line = random_line(table, random, but=("undo", "redo", "amend", "reveal", "add"))
        with suppress(Refusal):
            teaches = line.removeprefix("secret ").startswith("skill") and "MARK" in line
            reveals = any(word in line for word in ("kind=", "hidden=no", "from=", "becomes=MARK"))
            if not (teaches or reveals):
                table.run(random.choice([line] * 4 + [random.choice(PLANTED[5:7])]))
    while table.state.pending:
        table.run("decline auto")
    table.run("session next force")
    table.run("add MARKunmet kind=npc")
    table.run("damage MARKunmet 1")
    assert "MARK" in export_log(table, "Saga", "text", "all", players=False)
    for output in players_outputs(table):
        assert re.findall(".*(?:MARK|7770|7769).*", output) == []


def test_players_see_totals_and_outcomes_and_their_own_sheets():
    table = table_with(
        "add Rin orders=ESP,AI,DI",
        "add Ogre kind=boss hp=50 attack=4 hit=1d4+20 evade=8",
        "skill Ogre Club for=attack",
        "attack Ogre def-total=3 dice=2 why=ambush",
        "attack Rin total=9",
        "secret note later",
        "secret note never",
        "reveal 6",
    )
    lines = [
        line[13:] if line.startswith("      ") else line
        for line in players_outputs(table)[0].splitlines()
    ]
    assert lines[1:9] == [
        "Ogre attacks, 22",
        "  Rin       HIT     4 damage, 6/10  (evasion 3*)",
        '  "ambush"',
        "Rin attacks, 9*",
        "  Ogre      HIT     1 damage",
        "Note: later",
        "",
        "Rin (up)",
    ]


def test_an_event_that_declares_nothing_is_hidden():
    class BrandNew(Event, frozen=True, tag="brand.new"):
        text: str

    entry = Entry(1, 1, "", "", [BrandNew("x")])
    assert events_for(entry, lambda who: who, lambda number: None, Numbering(), TABLE, ()) == []


def test_an_amended_secret_stays_one():
    table = table_with("secret note MARK", "amend 1 note MARK two")
    assert all("MARK" not in output for output in players_outputs(table))


def test_a_closed_session_keeps_the_sheets_of_its_end():
    table = table_with(
        "add Rin orders=ESP,AI,DI ups=1",
        "lastcheck Rin dice=7",
        "session next force",
        "set Rin attack=9",
    )
    log = export_log(table, "Saga", "text", 1, players=True)
    assert "release 7, tier 0" in log.split("Rin (up)")[1]
    assert "9 attack" not in log


@pytest.mark.parametrize("closed", [[], ["session next force"]])
@pytest.mark.parametrize(
    ("lines", "secret"),
    [
        (["secret lastcheck Rin dice=77", "grow Rin dice=1,1"], "77"),
        (["lastcheck Rin dice=5", "secret rampage Rin MARK"], "MARK"),
        (["secret set Rin title=MARK", "set Rin attack=3"], "MARK"),
        (["secret add MARK orders=MW,AI,DI", "skill MARK Nova"], "MARK"),
        (["skill Rin Nova for=attack", "secret skill Rin Nova mod=4321"], "4321"),
        (["secret item Rin MARK category=melee value=2 equipped", "attack Rin total=9"], "MARK"),
        (["secret skill Rin MARK for=attack mod=2", "attack Rin dice=2,3"], "MARK"),
        (["secret item Rin Pill category=consumable text=MARK", "use Rin Pill"], "MARK"),
        (["secret status Rin poison", "attack Rin total=9", "secret cure Rin poison"], "oison"),
        (
            [
                "skill Rin A",
                "skill Rin Nova",
                "secret skill Rin Nova for=attack mod=4321",
                "skill Rin B",
            ],
            "4321",
        ),
        (
            [
                "item Rin A",
                "item Rin Ring",
                "secret item Rin Ring value=4321 category=armour",
                "item Rin A drop",
            ],
            "4321",
        ),
        (
            ["skill Rin Nova for=attack", "secret skill Rin Nova power=1 name=MARK", "skill Rin B"],
            "MARK",
        ),
        (
            ["skill Rin Nova for=attack", "secret skill Rin Nova mod=4321", "attack Rin dice=2,3"],
            "4321",
        ),
        (["secret status Rin blind", "attack Rin total=9"], "blind"),
    ],
)
def test_a_secret_stays_out_of_sheets_and_open_actions_until_revealed(lines, secret, closed):
    table = table_with(
        "add Rin orders=ESP,AI,DI ups=1 release=200", "add Og kind=boss evade=1", *lines
    )
    number = 3 + next(at for at, line in enumerate(lines) if line.startswith("secret"))
    for line in closed:
        table.run(line)
    assert [output for output in players_outputs(table)[:3] if secret in output] == []
    assert ("Rin attacks Og" in players_outputs(table)[2]) == any(
        "attack Rin" in line for line in lines
    )
    if not closed:
        table.run(f"reveal {number}")
        assert secret in players_outputs(table)[0]


def test_an_open_change_or_a_meeting_brings_the_sheet_up_to_date():
    table = table_with(
        "add Rin orders=ESP,AI,DI", "secret add Mole orders=MW,AI,DI", "secret damage Rin 3"
    )
    assert "10/10" in players_outputs(table)[0]
    table.run("damage Rin 1")
    table.run("scene")
    assert "6/10" in players_outputs(table)[0].split("Rin (up)")[1]
    assert "Mole (up)" in players_outputs(table)[0]


def sheets_and_sides(table):
    seen = build_players_view(Projection(table.store))
    return seen.sheets, [
        [(row.cells[0], *row.cells[2:]) for row in side.rows] for side in seen.sides
    ]


@pytest.mark.parametrize("game", GAMES)
@given(st.randoms(use_true_random=True))
def test_no_secret_action_changes_what_the_players_see(game, random):
    table = demo_table(game, random.random())
    for _ in range(40):
        line = random_line(table, random, but=("undo", "redo", "amend", "reveal", "session"))
        if random.random() < 0.6 or "hidden" in line or "known-as" in line:
            with suppress(Refusal):
                table.run(line)
            continue
        before = build_players_view(Projection(table.store))
        with suppress(Refusal):
            table.run(f"secret {line}")
        assert build_players_view(Projection(table.store)) == before, line


@pytest.mark.parametrize(
    "line",
    [
        "item Rin Knife drop",
        "skill Rin Blast drop",
        "cure Rin blind",
        "status Rin blind 9",
        "damage 鬼蜘蛛 3",
    ],
)
def test_what_is_taken_in_secret_stays_in_its_place_until_revealed(line):
    table = demo_table()
    table.run("status Rin blind 2")
    table.run("initiative totals=Mei:999")
    before = sheets_and_sides(table)
    number = table.run(f"secret {line}").result["action"]
    assert sheets_and_sides(table) == before
    table.run(f"reveal {number}")
    assert sheets_and_sides(table) != before


def test_a_new_session_resets_the_players_sheet_too_where_a_secret_has_come_first():
    table = table_with("add Rin orders=ESP,AI,DI")
    fresh = sheets_and_sides(table)
    for line in ("damage Rin 3", "status Rin blind", "secret heal Rin 3", "secret cure Rin blind"):
        table.run(line)
    table.run("session next force")
    assert sheets_and_sides(table)[1] == fresh[1]


def test_a_foe_prepared_in_secret_is_seen_to_be_hurt():
    table = table_with(
        "add Rin orders=ESP,AI,DI", "secret add Og kind=boss", "secret set Og max-hp=50 hp=50"
    )
    for line in ("fight", "initiative", "secret set Og max-hp=70 hp=70", "damage Og 5"):
        table.run(line)
    assert sheets_and_sides(table)[1][1] == [
        ("Og", message("watch.hurt"), message("list.plain", items=[]))
    ]


def test_a_reveal_outlasts_an_amendment_and_can_be_undone():
    table = table_with(
        "add Rin orders=ESP,AI,DI", "note a", "secret set Rin title=MARK", "reveal 3"
    )
    table.run("amend 2 note b")
    assert "MARK" in players_outputs(table)[0]
    table.run("undo 2")
    assert "MARK" not in players_outputs(table)[0]


@pytest.mark.parametrize(
    ("line", "for_gm", "for_players"),
    [
        ("use Kai Scan", "Kai uses Scan.", "Kai uses Scan."),
        ("use Kai Scan Imp", "Kai uses Scan on Imp.", "Kai uses Scan on Imp."),
        ("use Imp Howl", "Imp uses Howl.", "Imp uses something."),
        ("use Imp Howl Kai", "Imp uses Howl on Kai.", "Imp uses something on Kai."),
    ],
)
def test_a_use_names_its_target_unless_that_is_its_user(line, for_gm, for_players):
    table = table_with(
        "add Kai hp=9",
        "add Imp kind=enemy hp=9",
        "skill Kai Scan text=Looks",
        "skill Imp Howl text=Loud",
        "fight",
        f"{line} force",
        game="psychic",
    )
    assert for_gm in export_log(table, "Saga", "text", "all", players=False)
    assert for_players in export_log(table, "Saga", "text", "all", players=True)
