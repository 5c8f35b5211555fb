"""Comparing saved states, and the library that they share."""

from copy import deepcopy

from hypothesis import given, settings
from hypothesis import strategies as st

from aoe_tui.core.diff import Splice, changes_between, patched
from tests.support.tables import d100_table, demo_table, table_with

keys = st.sampled_from("abc")
values = st.recursive(
    st.none() | st.integers(2, 5) | keys,
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(keys, inner),
)
states = st.dictionaries(keys, values)


@settings(max_examples=300)
@given(states, states)
def test_the_changes_between_two_states_turn_one_into_the_other(before, after):
    untouched = deepcopy(before)
    changes = changes_between(before, after)
    kept = deepcopy(changes)
    assert patched(before, changes) == after
    assert (before, changes) == (untouched, kept)


def test_a_change_to_a_list_holds_only_what_is_new():
    before, after = {"names": list("abcdef")}, {"names": list("acdefb")}
    assert changes_between(before, after) == [
        Splice(["names"], 6, 6, ["b"]),
        Splice(["names"], 1, 2, []),
    ]


def test_an_action_and_its_undo_neither_copy_nor_decode_the_library():
    table = demo_table()
    table.run(d100_table(1))
    library = table.store.head.state["library"]
    for line in ("initiative", "set Rin attack=9", "add Imp kind=enemy", "table Table1", "undo 4"):
        table.run(line)
        assert table.store.head.state["library"] is library
        assert not any(who.template for who in table.state.characters.values())


def test_editing_one_entry_leaves_the_others_shared():
    table = demo_table()
    before = table.store.head.state["library"]["bestiary"]
    table.run("set Sniper attack=9")
    after = table.store.head.state["library"]["bestiary"]
    assert [after[key]["name"] for key in after if after[key] is not before[key]] == ["Sniper"]


def test_a_character_moves_between_the_roster_and_the_bestiary():
    table = table_with("add Rin orders=ESP,AI,DI", "add Imp kind=enemy alias=i", "set Imp template")
    assert table.run("show table").result["bestiary"] == ["Imp"]
    table.run("set I template=no")
    shown = table.run("show table").result
    assert (shown["names"], shown["bestiary"]) == (["Rin", "Imp"], [])
