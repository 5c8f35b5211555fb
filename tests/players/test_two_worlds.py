"""A secret changes nothing that a viewer gets, beyond the totals and outcomes that it changed."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aoe_tui.core.messages import Refusal
from aoe_tui.core.verbs.offers import is_answer
from aoe_tui.games.registry import GAMES
from tests.players.two_worlds import TwoWorlds
from tests.support.random_skills import random_skill_words, table_with_random_skills
from tests.support.stories import story_table
from tests.support.tables import demo_table, random_line, table_with
from tests.support.transcripts import read_cases


def actions_of(table):
    verbs = table.grammar.values()
    return [verb.name for verb in verbs if (verb.run or is_answer(verb.name)) and not verb.query]


def line_of(table, verb, random):
    return random_line(table, random, but=[name for name in table.grammar if name != verb])


def answer_offers(table):
    while table.state.pending:
        table.run("decline auto")


def split(table, random):
    """Return two worlds that differ by a random secret, which is often an edit of a sheet.

    A new session, `hidden` and `known-as` take effect at once, even after `secret`.
    """
    edits = [
        verb for verb in ("set", "set", "add", "skill", "item", "status") if verb in table.grammar
    ]
    verbs = [verb for verb in actions_of(table) if verb != "session"]
    answer_offers(table)
    while True:
        line = line_of(table, random.choice(random.choice([verbs, edits])), random)
        if not ("hidden" in line or "known-as" in line) and (
            worlds := TwoWorlds.split(table, f"secret {line}")
        ):
            return worlds


def next_line(worlds, first_shared, random):
    """Return a line of any verb, or one that renames, removes or works on the log."""
    table = random.choice([worlds.plain, worlds.secret])
    count = table.store.head.count
    earlier = random.randint(max(1, count - 6), count)
    anyone = random.choice(table.state.roster).name if table.state.roster else "nobody"
    special = [
        "undo",
        "redo",
        f"amend {earlier} drop",
        f"amend {earlier} {random_line(table, random)}",
        f"reveal {random.randint(first_shared, max(first_shared, count))}",
        f"secret {random_line(table, random)}",
        f'set "{anyone}" name=New{count}',
        f'remove "{anyone}"',
    ]
    any_verb = line_of(table, random.choice(actions_of(table)), random)
    return random.choice([random_line(table, random), any_verb, random.choice(special)])


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=max(8, settings().max_examples // 2))
@given(st.integers(0, 10**9))
def test_in_random_play(game, seed):
    random = Random(seed)
    table = demo_table(game, seed)
    for _ in range(random.randint(0, 15)):
        with suppress(Refusal):
            table.run(random_line(table, random))
    worlds = split(table, random)
    first_shared = table.store.head.count + 2
    for _ in range(25):
        worlds.play(next_line(worlds, first_shared, random))
    worlds.check_same_files()


def timed_secret(table, random):
    """Return a line that changes a timed skill, an aura, a definition, a summon or a wave."""
    words = random_skill_words(table.game.name, random)
    name = random.choice(["Hex", "Hex", "S0", "S1"])
    anyone = random.choice(table.state.everyone).name
    member = random.choice(["Rin", "Mei", "Goro"])
    return random.choice(
        [
            *[f"skill {member} {name} {words}"] * 4,
            f"skill {anyone} {name} {words}",
            f"skill {anyone} S0 drop",
            f"define {random.choice(['Burn', 'Hex'])} {words}",
            "define Burn drop",
            f"status {anyone} Burn",
            "set Husk name=Hex",
            "encounter Early Imp:2,Ogre then=none",
            f"damage {anyone} 99",
        ]
    )


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=max(5, settings().max_examples // 4))
@given(st.integers(0, 10**9))
def test_among_timed_skills(game, seed):
    """The table has auras, offers, a defined status, summons, second phases and two waves."""
    random = Random(seed)
    table = table_with_random_skills(game, random)
    opening = ["fight encounter=Early", "initiative"]
    for _ in range(random.randint(0, 2)):
        table.run(opening.pop(0))
        answer_offers(table)
    worlds = None
    while worlds is None:
        worlds = TwoWorlds.split(table, f"secret {timed_secret(table, random)}")
    first_shared = worlds.plain.store.head.count + 1
    for _ in range(25):
        anyone = random.choice(worlds.plain.state.roster).name
        lines = [f"damage {anyone} 1d8", *[random_line(worlds.plain, random)] * 3]
        if worlds.plain.state.pending:
            lines = [line_of(worlds.plain, "react", random), "decline"] * 2
        line = random.choice([*lines, next_line(worlds, first_shared, random)])
        worlds.play(opening.pop(0) if opening and not worlds.plain.state.pending else line)
    worlds.check_same_files()


@pytest.mark.parametrize("game", GAMES)
def test_over_every_verb(game):
    """The transcripts reach the verbs that need much set up, which random play seldom does."""
    cases = [steps for case_game, steps in read_cases().values() if case_game == game]
    played = story_verbs_played(game, Random(0))
    for seed, steps in enumerate(cases):
        played |= verbs_played(game, steps, Random(seed))
    for verb in sorted(set(actions_of(table_with(game=game))) - played):
        having = [steps for steps in cases if any(line.startswith(verb) for line, _ in steps)]
        assert any(
            any(verb in verbs_played(game, steps, Random(seed)) for steps in having)
            or plays_at_random(game, verb, Random(seed))
            for seed in range(30)
        ), verb


def story_verbs_played(game, random):
    """Run a scenario in two worlds that differ by a random secret. Return the verbs that stood."""
    table = story_table("note Rain", game=game)
    note = table.store.head.count
    worlds = split(table, random)
    lines = [
        "scene Rin title=Quay",
        "read 2",
        "share Letter",
        "share Shirase",
        "say Shirase Sit down.",
        f"edit-note {note} Snow",
        f"drop-note {note}",
        'scenario "Red Tide" drop',
    ]
    played = {line.split()[0] for line in lines if worlds.play(line)}
    worlds.check_same_files()
    return played


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=max(4, settings().max_examples // 4))
@given(st.integers(0, 10**9))
def test_in_a_scenario(game, seed):
    assert story_verbs_played(game, Random(seed))


def verbs_played(game, steps, random):
    """Play a transcript in two worlds that part after its first `add`s. Return what stood."""
    table = table_with(game=game)
    worlds = None
    played = set()
    for line, wants in steps:
        if wants[:1] == ["refused"]:
            continue
        verb = table.read(line).verb
        if verb not in actions_of(table):
            continue
        if worlds is None and (verb == "add" or not table.state.roster):
            with suppress(Refusal):
                table.run(line)
            continue
        worlds = worlds or split(table, random)
        if worlds.play(line):
            played.add(verb)
    if worlds:
        worlds.check_same_files()
    return played


def plays_at_random(game, verb, random):
    """Try a verb in two worlds made from the demo, with a foe down. Return whether it stood."""
    table = demo_table(game)
    for line in random.sample(["rule initiative=individual", "fight", "initiative", "end"], 2):
        with suppress(Refusal):
            table.run(line)
        answer_offers(table)
    table.run(f'add Spare from="{table.state.roster[-1].name}" template')
    table.run("table Weather roll=1d2 rows=1:sun|2:rain")
    with suppress(Refusal):
        table.run(f'status "{table.state.roster[0].name}" dazed custom')
    table.run(f'set "{table.state.roster[-1].name}" state=down')
    first = table.state.roster[0].name
    if is_answer(verb):
        table.run(f'skill "{first}" Flinch when=damaged heal=1')
    worlds = split(table, random)
    if is_answer(verb):
        worlds.play(f'damage "{first}" 1')
    return any(worlds.play(line_of(worlds.plain, verb, random)) for _ in range(5))
