"""What must hold whatever is played."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aoe_tui.core.messages import Refusal
from aoe_tui.core.rules.fight import order
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from data.campaigns.entries import decode_entry
from tests.support.tables import demo_table, random_line

every_game = pytest.mark.parametrize("game", GAMES)
randoms = st.randoms(use_true_random=True)


@every_game
@given(randoms)
def test_any_actions_undone_restore_every_state_and_redone_bring_them_back(game, random):
    table = demo_table(game, random.random())
    states = [table.state.saved()]
    for _ in range(60):
        try:
            if table.run(random_line(table, random)).saved:
                states.append(table.state.saved())
        except Refusal:
            pass
    assert len(states) > 5
    for state in reversed(states[:-1]):
        table.run("undo")
        assert table.state.saved() == state
    for state in states[1:]:
        table.run("redo")
        assert table.state.saved() == state


@every_game
@given(randoms)
def test_a_line_is_refused_and_changes_nothing_or_leaves_a_sound_table(game, random):
    table = demo_table(game, random.random())
    translator = Translator(table.game)
    for _ in range(80):
        line, head = random_line(table, random, but=()), table.store.head
        try:
            assert translator.sentences(table.run(line).events), line
        except Refusal as refusal:
            assert translator(refusal.message)
            assert table.store.head == head
        assert table.state.saved() == table.store.head.state
        assert decode_entry(
            table.game, msgspec.json.encode(table.store.entry(table.store.head.count))
        ) == table.store.entry(table.store.head.count)
        for who in table.state.roster:
            assert 0 <= who.hp <= who.max_hp
            assert who.hp or not who.up or table.state.pending
            assert who.mark is None or table.state.characters[who.mark].up
        fight = table.state.running
        waits = table.state.attack or table.state.pending
        assert not fight or fight.phase == "prep" or waits or order.ready(table)
