"""Amending, and sheets as text."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aoe_tui.core.messages import Refusal
from aoe_tui.forms.sheet_text import commands_from_text, sheet_text
from aoe_tui.games.aoe.character import statuses
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.history import newest_first
from aoe_tui.session.rule_changes import how_it_differs
from tests.support.tables import demo_table, random_line, said, table_with

every_game = pytest.mark.parametrize("game", GAMES)
randoms = st.randoms(use_true_random=True)


def played(game, random, lines=40):
    table = demo_table(game, random.random())
    for _ in range(lines):
        with suppress(Refusal):
            table.run(random_line(table, random, but=("session", "redo", "undo")))
    return table


def standing(table):
    return [each.entry for each in newest_first(table.store) if each.stands]


@every_game
@given(randoms)
def test_amending_an_action_with_its_own_line_changes_nothing(game, random):
    table = played(game, random)
    state, log = table.store.head.state, standing(table)
    for action in random.sample(log, 3):
        table.run(f"amend {action.number} {action.line}")
        assert table.store.head.state == state
        assert [(each.events, each.dice) for each in standing(table)] == [
            (each.events, each.dice) for each in log
        ]


def test_later_rolls_keep_their_faces_when_an_earlier_one_needs_more():
    table = table_with(
        "add Rin orders=ESP,AI,DI rd=ESP:2",
        "skill Rin Jab for=attack",
        "add Imp kind=enemy evade=9d6",
    )
    before = table.run("attack Rin").result["dice"]
    table.run("amend 1 add Rin orders=ESP,AI,DI rd=ESP:3")
    after = standing(table)[0].result["dice"]
    assert (after[:4], after[5:]) == (before[:4], before[4:])


def test_an_amendment_stores_only_the_actions_that_it_changed():
    table = table_with("add Imp kind=enemy", "note tpyo", "damage Imp 1", "note more")
    table.run("amend 2 note typo")
    assert [entry.number for entry in table.store.entry(5).revised] == [2]


@pytest.fixture
def changed_rule(monkeypatch):
    """A table on which poison took 2 HP in action 5, under rules in which it now takes 3."""
    table = table_with(
        "add Rin orders=ESP,AI,DI",
        "add Imp kind=enemy hp=50",
        "note tpyo",
        "status Rin poison",
        "attack Rin total=0 def-total=9",
    )
    monkeypatch.setattr(statuses, "POISON_LOSS", 3)
    return table


@pytest.mark.parametrize(
    "amendment",
    ["3 note typo", "3 damage Imp 1", "3 drop", "3 note the force", "5 attack Rin total=1 force"],
)
def test_an_amendment_under_changed_rules_says_what_differs_and_is_refused(changed_rule, amendment):
    message = said(changed_rule, f"amend {amendment}")
    assert "rules have changed since action 5" in message
    assert "Rin hp is 7, not 8" in message
    assert f"amend {amendment[0]} force" in message
    assert changed_rule.who("Rin").hp == 8


def test_what_differs_under_changed_rules_is_all_japanese(changed_rule):
    with pytest.raises(Refusal) as refused:
        changed_rule.run("amend 3 drop")
    text = Translator(changed_rule.game, "ja")(refused.value.message)
    assert "「RinのHP」が8ではなく7" in text
    assert set(re.findall("[A-Za-z]+", text)) == {"Rin", "HP"}


def test_a_difference_that_has_no_label_is_named_once_by_what_it_is_a_part_of():
    table = table_with("add Rin orders=ESP,AI,DI", "add Imp kind=enemy", "fight")
    played = table.store.head.state
    table.run("initiative totals=Rin:999")
    how = how_it_differs(table.game, played, table.store.head.state, {}, {})
    assert Translator(table.game, "ja")(how) == "「戦闘の状況」が異なる／「速度判定」が異なる"
    assert 'fight phase is "turns", not "prep"' in Translator(table.game)(how)


@pytest.mark.parametrize("amendment", ["3 force note typo", "3 force drop", "3 drop force"])
def test_force_replays_by_todays_rules_and_the_log_says_so(changed_rule, amendment):
    assert "overrules (force): The rules have changed" in said(changed_rule, f"amend {amendment}")
    assert changed_rule.who("Rin").hp == 7
    assert said(changed_rule, "amend 4 status Rin poison").startswith("Amended")


def test_dropping_the_one_action_that_a_rule_changed_needs_no_force(changed_rule):
    assert said(changed_rule, "amend 5 drop").startswith("Dropped")


@every_game
@given(randoms)
def test_a_sheets_lines_rebuild_it(game, random):
    table = played(game, random)
    for who in table.state.everyone:
        show = f'show "{who.name}" lines'
        lines = table.run(show).result["lines"]
        others = [entry for entry in table.state.bestiary if entry.id != who.id]
        named = [f'add "{entry.name}" kind=enemy template' for entry in others]
        named += [f'define "{status.name}"' for status in table.state.definitions]
        assert table_with(*named, *lines, game=game).run(show).result["lines"] == lines


def test_an_edited_text_is_one_action_and_keeps_the_character_in_the_fight():
    table = demo_table()
    table.run("initiative totals=Rin:999")
    before, rin = table.store.head.state, table.who("Rin")
    assert commands_from_text(table, rin, sheet_text(table, rin)) == []
    text = (
        sheet_text(table, rin)
        .replace("Rin", "Lin")
        .replace("attack=4", "attack=6")
        .replace("DI", "SD")
    )
    table.do_all(commands_from_text(table, rin, text + "status Lin blind 2\n"))
    lin = table.run("show Lin").result
    assert (lin["attack"], lin["skills"]["Blink"]["order"], lin["statuses"]) == (6, "SD", ["blind"])
    assert table.run("show fight").result["turn"] == "Lin"
    table.run("undo")
    assert table.store.head.state == before


def test_an_amendment_reads_the_file_that_it_names(tmp_path):
    table = table_with("table weather roll=1d2 rows=1:sun|2:rain")
    with pytest.raises(Refusal):
        table.run(f"amend 1 table weather file={tmp_path / 'missing.txt'}")
    file = tmp_path / "weather.txt"
    file.write_text("Weather\n1d2\n1:fog\n2:snow\n")
    table.run(f"amend 1 table weather file={file}")
    file.unlink()
    assert "snow" in said(table, "table weather dice=2")
