"""Random fights with random timed skills."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aoe_tui.core.events.skills import SkillFired, SkillSettled
from aoe_tui.core.messages import Refusal
from aoe_tui.core.rules.fight import order
from aoe_tui.core.rules.fight.targets import opponents
from aoe_tui.core.verbs.offers import offer_names
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from data.campaigns.entries import decode_entry
from tests.support.random_skills import table_with_random_skills

MAX_LINES = 70
LIMITS = ("timed.too-many", "timed.too-deep")


def next_line(table, random):
    """Return a line that the rules have to accept."""
    state = table.state
    if state.pending:
        offer = random.choice(offer_names(table)).replace(":", " ")
        return random.choice([f"react {offer}", f"react {offer}", "decline"])
    if state.attack:
        return "defend"
    if state.fight is None:
        return "fight encounter=Early"
    if state.fight.phase == "prep":
        return "initiative"
    who = order.ready(table)[0]
    names = [foe.name for foe in opponents(table, who)]
    targets = ",".join(random.sample(names, min(len(names), random.choice([1, 1, 2]))))
    if "attack" in table.grammar:
        return f"attack {who.name} {targets} force {random.choice(['', '', 'declare'])}"
    basis = "stat=strength" if table.game.name == "verse" else "stat=body"
    return random.choice(
        [
            f"damage {targets} 1d6 by={who.name}",
            f"oppose {who.name} {targets} {basis}",
            f"pass {who.name}",
        ]
    )


def play(table, random):
    """Play until the fight is over or has gone on long enough, and yield each line's reply."""
    for _ in range(MAX_LINES):
        state = table.state
        if state.fight and not state.running and not state.pending:
            return
        line = next_line(table, random)
        try:
            yield table.run(line)
        except Refusal as refusal:
            assert refusal.message.key in LIMITS, (line, Translator(table.game)(refusal.message))
            return


def assert_sound(table):
    assert table.state.saved() == table.store.head.state
    entry = table.store.entry(table.store.head.count)
    assert decode_entry(table.game, msgspec.json.encode(entry)) == entry
    for who in table.state.roster:
        assert 0 <= who.hp <= who.max_hp
        assert who.hp or not who.up or table.state.pending
        assert who.mark is None or table.state.characters[who.mark].up
        assert all(skill.used <= (skill.uses or 0) for skill in who.sheet.skills)


@pytest.mark.parametrize("game", GAMES)
@given(st.randoms(use_true_random=True))
def test_no_skill_stops_a_fight_and_every_line_undoes_exactly(game, random):
    table = table_with_random_skills(game, random)
    states = [table.store.head.state]
    open_skills = 0
    for reply in play(table, random):
        states.append(table.store.head.state)
        assert_sound(table)
        for language in ("en", "ja"):
            assert Translator(table.game, language).sentences(reply.events)
        kinds = [type(event) for event in reply.events]
        open_skills += kinds.count(SkillFired) - kinds.count(SkillSettled)
        assert open_skills == 0 or table.state.pending
    assert len(states) > 1
    for state in reversed(states[:-1]):
        table.run("undo")
        assert table.store.head.state == state
    for state in states[1:]:
        table.run("redo")
        assert table.store.head.state == state


@pytest.mark.parametrize("game", GAMES)
@given(st.randoms(use_true_random=True))
def test_amending_a_note_replays_every_answer_as_it_was(game, random):
    table = table_with_random_skills(game, random)
    note = table.run("note before").result["action"]
    list(play(table, random))
    played = table.store.head.state
    table.run(f"amend {note} note after")
    assert table.store.head.state == played


@pytest.mark.parametrize("game", ["aoe", "psychic"])
@given(st.randoms(use_true_random=True))
def test_a_forecast_always_ends(game, random):
    table = table_with_random_skills(game, random)
    try:
        assert table.run("forecast encounter=Early runs=1").result["runs"] == 1
    except Refusal as refusal:
        assert refusal.message.key in LIMITS
