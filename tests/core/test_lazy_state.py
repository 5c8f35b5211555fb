"""A lazy state plays and saves as one that is decoded whole, and leaves the rest unread."""

from functools import partial
from random import Random

import msgspec
import pytest

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.diff import Delete, Put, patched
from aoe_tui.core.execute import load_lazy_state, load_state
from aoe_tui.core.messages import Refusal
from aoe_tui.core.resuming import run_script, script_for
from aoe_tui.games.registry import GAMES
from aoe_tui.session.history import Head, MemoryStore
from aoe_tui.session.table import Table
from tests.support.tables import demo_table, random_line, table_with

ON_THE_LOG = ("undo", "redo", "amend", "reveal", "recap", "odds", "advise")


def outcome(table, command, load):
    """Return a command's events and the bytes of the state after it, or its refusal."""
    try:
        script = script_for(table.game, table.store.head.state, [command])
        dice = Resolver(partial(Random(1).randint, 1))
        ctx = ActionContext(table.game, load(table.game, script.start), dice)
        run_script(ctx, script)
    except Refusal as refusal:
        return refusal.message
    return ctx.events, msgspec.json.encode(ctx.state.saved())


@pytest.mark.parametrize("game", GAMES)
def test_any_play_goes_as_on_a_whole_state(game):
    table, random = demo_table(game), Random(1)
    played = 0
    while played < 40:
        try:
            command = table.read(random_line(table, random, but=ON_THE_LOG))
            lazy = outcome(table, command, load_lazy_state)
            assert lazy == outcome(table, command, load_state), command
            table.do(command)
        except Refusal:
            continue
        played += 1


def small_table():
    return table_with(
        "add Abe kind=npc alias=Sexton",
        "add Rin orders=ESP,AI,DI",
        "add Ghoul kind=enemy hp=9 template",
        "add Imp kind=enemy hp=9",
        "encounter Pack Ghoul:2",
    )


@pytest.mark.parametrize("line", ["note Rain", "damage Imp 1", "set Rin hp=3", "check Rin vs=30"])
def test_an_action_and_its_undo_leave_a_bystander_unread(line):
    table = small_table()
    before = table.store.head.state
    for step in (line, "undo"):
        table.run(step)
        after = table.store.head.state
        assert 1 not in table.state.characters.decoded
        assert after["characters"]["1"] is before["characters"]["1"]
        assert after["encounters"] is before["encounters"]


def test_a_change_deep_in_anyone_is_saved_and_the_others_are_shared():
    table = small_table()
    before = table.store.head.state
    state = load_lazy_state(table.game, before)
    abe, _, _ = state.roster
    abe.sheet.tonight.ups = 2
    state.encounters[0].members[3] += 1
    after = state.saved()
    assert after["characters"]["1"]["sheet"]["tonight"]["ups"] == 2
    assert before["characters"]["1"]["sheet"]["tonight"]["ups"] == 0
    assert after["characters"]["2"] is before["characters"]["2"]
    assert [saved["encounters"][0]["members"] for saved in (before, after)] == [{"3": 2}, {"3": 3}]


@pytest.mark.parametrize("load", [load_state, load_lazy_state])
def test_the_characters_are_a_mapping_that_fetches_an_entry_only_by_index(load):
    table = small_table()
    state = load(table.game, table.store.head.state)
    people = state.characters
    assert (list(people), len(people), 3 in people, people.get(3)) == ([1, 2, 4], 3, False, None)
    assert (people[4].name, people[3].name) == ("Imp", "Ghoul")
    assert (state.named("Abe").id, state.named("Ghoul")) == (1, None)
    del people[2]
    assert (list(people), len(people), people.get(2)) == ([1, 4, 3], 3, None)
    assert sorted(state.names()) == [("Abe", 1), ("Ghoul", 3), ("Imp", 4), ("Sexton", 1)]
    assert list(state.saved()["characters"]) == ["1", "4"]
    with pytest.raises(KeyError):
        people[2]
    with pytest.raises(KeyError):
        del people[2]


def test_a_change_that_does_not_decode_fails_at_once():
    table = small_table()
    before = table.store.head.state
    state = load_lazy_state(table.game, patched(before, [Put(["characters", "1", "hp"], "x")]))
    with pytest.raises(msgspec.ValidationError):
        state.read_changed(before)


def test_the_first_action_writes_a_field_that_the_game_has_gained_for_everyone():
    whole = small_table().store.head.state
    older = patched(whole, [Delete(["characters", "1", "sheet", "exp"])])
    table = Table(MemoryStore(Head("aoe", older)))
    table.run("damage Imp 1")
    assert table.store.head.state["characters"]["1"] == whole["characters"]["1"]
