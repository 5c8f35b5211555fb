"""A secret changes nothing that a seat is shown, asked, told or refused."""

from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.players.seat import seat as seat_module
from aoe_tui.players.seat.seat import Seat
from aoe_tui.session.table import Table
from tests.players.test_two_worlds import split
from tests.support.seats import SECRETS, fight_table, lines_that_probe, random_seat_line, told
from tests.support.tables import copy_of, demo_table


def all_offered(view):
    """Return everything that a seat can be shown without acting."""
    forms = []
    for verb in view.verbs():
        form = view.form(verb.name, {})
        form.toggle_more()
        refusal = form.preview.refusal
        boxes = [(field.id, field.text, field.prefill) for field in form.fields]
        forms.append((boxes, form.command, form.preview.hints, refusal and refusal.message))
    prompts = view.prompts()
    odds = [view.odds(prompt.answers[0].command) for prompt in prompts]
    return view.stamp, view.sheet(), view.handouts, prompts, forms, odds


def verdict_on(view, line):
    """Return the answer to a query, or what is settled of an action before it is taken."""
    try:
        command = view.table.read(line)
        if view.is_query(line):
            return view.answer(command)
        view.table.try_out(view.table.checked(command))
    except Refusal as refusal:
        return refusal.message
    return None


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=max(3, settings().max_examples // 5))
@given(st.integers(0, 10**9))
def test_in_random_play(game, seed):
    random = Random(seed)
    table = demo_table(game, seed)
    table.run(f"set party rolls={random.choice(['seat', 'seat', 'table'])}")
    table.run("initiative auto")
    pc_id = random.choice(table.state.present("party")).id
    worlds = split(table, random)
    for _ in range(4):
        if pc_id not in worlds.plain.state.characters.keys() & worlds.secret.state.characters:
            return
        secret, plain = (Seat(world.store, pc_id).look() for world in (worlds.secret, worlds.plain))
        assert all_offered(secret) == all_offered(plain), worlds.lines
        for _ in range(4):
            line = random_seat_line(plain, worlds.secret, random)
            assert verdict_on(secret, line) == verdict_on(plain, line), (line, worlds.lines)
        worlds.play(random.choice(["pass auto", "decline auto", "defend auto", f"{line} auto"]))


@pytest.mark.parametrize("secret", SECRETS)
def test_a_line_that_probes_for_a_secret_gets_the_same_answer_without_it(secret, monkeypatch):
    monkeypatch.setattr(seat_module, "Table", partial(Table, seed=1))
    worlds = [fight_table(), fight_table()]
    for line in SECRETS[secret]:
        worlds[0].run(line)
    for line in lines_that_probe():
        with_secret, without = (told(copy_of(world, 0), "Rin", line) for world in worlds)
        assert with_secret == without, line
