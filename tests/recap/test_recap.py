"""The recap tells the table what it knows, and the GM the rest."""

from contextlib import suppress
from datetime import datetime, timedelta
from random import Random

import pytest

from aoe_tui.core.catalogues import LANGUAGES
from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.recap.lines import MAX_ROWS, MAX_TEXT
from aoe_tui.recap.span import opens_on_recap
from tests.support.tables import demo_table, random_line, table_with
from tests.support.transcripts import CASES

RED_TIDE = (
    "add Rin orders=ESP,AI,DI",
    "add Mei orders=JC,DI,SD",
    f'scenario file="{CASES / "files/red-tide.md"}"',
)
EVENING = (
    *RED_TIDE,
    "scene next",
    "share Tide",
    "share Letter",
    "scene next",
    "share Dr",
    'check Rin clue="The ledger" total=40',
    "item Rin Key",
    "secret note Shirase has fled.",
    "secret damage Rin 1",
)
FIGHT = ("add Al", "add Bo", "add Imp kind=enemy", "fight")


def recap_after(*lines, game="psychic"):
    return table_with(*lines, game=game).run("recap").result


def test_an_evening_is_told_in_two_parts():
    recap = recap_after(*EVENING, game="aoe")
    assert recap["public"] == [
        "Scenes: Harbour at dusk; The clinic.",
        "Met: Dr. Shirase.",
        "Handout: Tide table.",
        "Clue, The ledger: Six patients were discharged at night.",
        "Rin gained Key.",
    ]
    assert recap["private"] == [
        "Handout for Rin alone: Letter.",
        "Secret note 11: Shirase has fled.",
        "Secret action 12: secret damage Rin 1",
        "Not yet shared: The ledger (1 of 2 shared).",
        "Next scene: Pump room.",
    ]


def test_preparing_the_next_session_keeps_the_last_one_in_view():
    table = table_with(*EVENING)
    told = table.run("recap").result["public"]
    for line in ("session next force", "add Imp kind=enemy", "roll 2d6", "secret note Plan"):
        table.run(line)
    reply = table.run("recap")
    assert Translator()(reply.events[0]) == "Last time, in session 1:"
    assert reply.result["public"] == told
    table.run("scene next")
    recap = table.run("recap").result
    assert (recap["session"], recap["public"]) == (2, ["Scene: Pump room."])


def test_an_empty_session_is_passed_over_but_not_one_of_notes():
    lines = ("add Al", "scene title=Docks", "session next", "session next")
    assert recap_after(*lines)["public"] == ["Scene: Docks."]
    recap = recap_after(*lines, "note We talked.", "session next")
    assert (recap["session"], recap["public"]) == (3, ["Note: We talked."])


def test_it_reads_no_further_back_than_the_session(monkeypatch):
    table = table_with(*["note Old"] * 20, "session next", "scene title=Docks", game="verse")
    read = []
    entry = table.store.entry
    monkeypatch.setattr(table.store, "entry", lambda number: read.append(number) or entry(number))
    table.run("recap")
    assert min(read) == 21


@pytest.mark.parametrize(
    ("ending", "told"),
    [
        ((), "still on"),
        (("damage Imp 99",), "the party won"),
        (("damage party 99",), "the party was beaten"),
        (("end",), "it ended with no winner"),
    ],
)
def test_a_fight_is_told_with_its_ending(ending, told):
    assert recap_after(*FIGHT, *ending)["public"][0].startswith(f"A fight with Imp: {told}")


def test_a_party_that_got_away_has_not_lost():
    lines = ("add Al", "add Imp kind=enemy", "fight", "initiative dice=1,6", "flee Al")
    assert recap_after(*lines)["public"] == ["A fight with Imp: the party fled in round 1."]


def test_it_tells_who_fell_and_who_was_lost():
    party = ("add Rin orders=ESP,AI,DI", "add Mei orders=JC,DI,SD")
    lines = ("damage Rin 99", "set Rin state=up hp=3", "set Mei state=lost")
    assert recap_after(*party, *lines, game="aoe")["public"] == [
        "Rin fell, and got up again.",
        "Mei is lost.",
    ]


@pytest.mark.parametrize(
    ("game", "sheet", "growth", "told"),
    [
        ("aoe", ["add Al orders=ESP,AI,DI attack=2"], "set Al attack=3", "attack 2 to 3"),
        ("verse", ["add Al", "skill Al Sword level=1"], "skill Al Sword level=2", "Sword 1 to 2"),
        ("psychic", ["add Al pk=30"], "set Al pk=35", "PK 30 to 35"),
        ("noisyblue", ["add Al stats=STR:9"], "set Al stats=STR:10", "STR 9 to 10"),
    ],
)
def test_growth_is_told_and_the_making_of_a_sheet_is_not(game, sheet, growth, told):
    recap = recap_after(*sheet, "item Al Rope", "scene title=Dojo", growth, game=game)
    assert recap["public"] == ["Scene: Dojo.", f"Al grew: {told}."]


def test_what_was_undone_or_amended_is_told_as_it_stands():
    lines = ("add Al", "scene title=Dcks", "item Al Key", "amend 2 scene title=Docks")
    recap = recap_after(*lines, "item Al Gun", "scene title=Roof", "undo 2")
    assert recap["public"] == ["Scene: Docks.", "Al gained Key."]


def test_notes_are_told_as_they_now_read():
    notes = ("note One", "note Two", "secret note Three", "secret note Four")
    recap = recap_after(*notes, "edit-note 1 Uno", "drop-note 2", "edit-note 3 Tres", "drop-note 4")
    assert recap["public"] == ["Note: Uno"]
    assert recap["private"] == ["Secret note 3: Tres"]


def test_the_part_to_read_out_names_no_secret():
    recap = recap_after(
        "add Al",
        "add Vampire kind=npc known-as=Butler",
        "add Lurker kind=enemy hidden",
        "scene title=Hall Al Vampire Lurker",
        "say Lurker Soon.",
        "secret scene title=Crypt",
        "secret item Al Curse",
        "secret set Al pk=90",
        "fight Vampire,Lurker",
    )
    assert recap["public"] == ["Scene: Hall.", "Met: Butler.", "A fight with Butler: still on."]
    assert recap["private"][-2:] == ["Hidden: Lurker.", "Under another name: Vampire as Butler."]


def test_a_handout_that_the_table_has_got_since_is_not_private():
    recap = recap_after(*RED_TIDE, "share Letter", "share Letter to=party", game="aoe")
    assert recap["public"] == ["Handout: Letter."]
    assert recap["private"] == ["Next scene: Harbour at dusk."]


def test_it_stays_short():
    public = recap_after(*[f"note {'x' * 500}"] * (MAX_ROWS + 3))["public"]
    assert public == [f"Note: {'x' * MAX_TEXT}..."] * MAX_ROWS + ["And 3 before those, in the log."]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_demo_has_a_recap_that_saves_nothing(game, language):
    table = demo_table(game)
    head = table.store.head
    lines = list(map(Translator(table.game, language), table.run("recap").events))
    foe = next(who for who in table.state.roster if who.kind == "enemy")
    assert any(foe.name in line for line in lines)
    assert table.store.head == head


@pytest.mark.parametrize(
    ("lines", "hours", "opens"),
    [
        (("scene title=Docks",), 5.9, False),
        (("scene title=Docks",), 6.1, True),
        (("session next",), 6.1, True),
        (("scene title=Docks", "undo"), 100, False),
        (("add Al", "item Al Key"), 100, False),
        (FIGHT, 100, False),
        ((*FIGHT, "end"), 100, True),
    ],
)
def test_a_campaign_opens_on_it_after_six_hours_with_no_fight_on(lines, hours, opens):
    store = table_with(*lines, game="psychic").store
    assert opens_on_recap(store, datetime.now() + timedelta(hours=hours)) is opens


@pytest.mark.parametrize("game", GAMES)
def test_any_play_has_a_recap_in_both_languages(game):
    table = demo_table(game)
    random = Random(1)
    for step in range(120):
        with suppress(Refusal):
            table.run(random_line(table, random, but=("amend", "odds", "advise")))
        if step % 10 == 0:
            lines = table.run("recap").events
            for language in LANGUAGES:
                assert all(map(Translator(table.game, language), lines))
