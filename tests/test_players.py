"""What the players are shown, and what they never are."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aoe_tui.core.phrase import Refusal, say
from aoe_tui.core.public import COMMON
from aoe_tui.export import FORMATS, exported
from aoe_tui.games.registry import GAMES
from aoe_tui.players import Players
from aoe_tui.wording import Wording
from tests.tables import demo_table, random_line, table_with
from tests.test_wording import fields_of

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
    return [exported(table, "Saga", form, "all", players=True) for form in FORMATS]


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
            if not (teaches or any(word in line for word in ("kind=", "hidden=no", "from="))):
                table.run(random.choice([line] * 4 + [random.choice(PLANTED[5:7])]))
    table.run("session next force")
    table.run("add MARKunmet kind=npc")
    table.run("damage MARKunmet 1")
    assert "MARK" in exported(table, "Saga", "text", "all", players=False)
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
        line[13:] if line.startswith("      ") else line for line in players_outputs(table)[0].splitlines()
    ]
    assert lines[1:6] == [
        'Ogre attacks Rin: 22. Rin\'s evasion: 3*. Hit: 4 damage to Rin. Rin has 6/10 HP. "ambush"',
        "Rin attacks Ogre: 9*. Hit: 1 damage to Ogre.",
        "Note: later",
        "",
        "Rin (up)",
    ]


def test_a_new_kind_of_event_is_hidden():
    table = table_with()
    assert Players(table).told([say("brand.new", text="x")]) == []


def test_an_amended_secret_stays_one():
    table = table_with("secret note MARK", "amend 1 note MARK two")
    assert all("MARK" not in output for output in players_outputs(table))


def test_a_closed_session_keeps_the_sheets_of_its_end():
    table = table_with(
        "add Rin orders=ESP,AI,DI ups=1", "lastcheck Rin dice=7", "session next force", "set Rin attack=9"
    )
    log = exported(table, "Saga", "text", 1, players=True)
    assert "release 7, tier 0" in log.split("Rin (up)")[1]
    assert "9 attack" not in log


@pytest.mark.parametrize("game", GAMES)
def test_each_public_wording_needs_only_public_fields(game):
    public, templates = COMMON | GAMES[game].public, Wording(GAMES[game]).templates
    for key, shown in [*public.party.items(), *public.foes.items()]:
        assert fields_of(templates[shown.wording or key]) <= set(shown.fields.split()), key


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
        (["secret status Rin blind", "attack Rin total=9"], "blind"),
    ],
)
def test_a_secret_stays_out_of_sheets_and_open_actions_until_revealed(lines, secret, closed):
    table = table_with("add Rin orders=ESP,AI,DI ups=1 release=200", "add Og kind=boss evade=1", *lines)
    number = 3 + next(at for at, line in enumerate(lines) if line.startswith("secret"))
    for line in closed:
        table.run(line)
    assert [output for output in players_outputs(table)[:3] if secret in output] == []
    assert ("Rin attacks Og" in players_outputs(table)[0]) == any("attack Rin" in line for line in lines)
    if not closed:
        table.run(f"reveal {number}")
        assert secret in players_outputs(table)[0]


def test_an_open_change_or_a_meeting_brings_the_sheet_up_to_date():
    table = table_with("add Rin orders=ESP,AI,DI", "secret add Mole orders=MW,AI,DI", "secret damage Rin 3")
    assert "10/10" in players_outputs(table)[0]
    table.run("damage Rin 1")
    table.run("scene")
    assert "6/10" in players_outputs(table)[0].split("Rin (up)")[1]
    assert "Mole (up)" in players_outputs(table)[0]


def test_a_reveal_outlasts_an_amendment_and_can_be_undone():
    table = table_with("add Rin orders=ESP,AI,DI", "note a", "secret set Rin title=MARK", "reveal 3")
    table.run("amend 2 note b")
    assert "MARK" in players_outputs(table)[0]
    table.run("undo 2")
    assert "MARK" not in players_outputs(table)[0]
