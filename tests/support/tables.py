"""Tables to test on, and a GM who plays them at random."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from aoe_tui.core.grammar.value_types import TEXT
from aoe_tui.core.messages import Refusal
from aoe_tui.core.rules.fight import order
from aoe_tui.forms.model import FormModel
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.simulation import QuickResolver, Setup, Simulation
from aoe_tui.session.history import MemoryStore
from aoe_tui.session.table import Table, new_head
from data.campaigns.demo import demo_commands

PLAIN = Setup(party="plain", foes="plain")
PROGRAM = str(Path(sys.executable).with_name("aoe-tui"))


def table_with(*lines, game="aoe", seed=1):
    table = Table(MemoryStore(new_head(GAMES[game])), seed)
    for line in lines:
        table.run(line)
    return table


def demo_table(game="aoe", seed=1):
    return copy_of(_played_demo(GAMES[game]), seed)


@cache
def _played_demo(game):
    """A demo rolls no dice, so one playing of it serves every seed."""
    table = Table(MemoryStore(new_head(game)))
    for command in demo_commands(game):
        assert not table.do(command).result["dice"], command
    return table


def copy_of(table, seed):
    """Return a table with the same log, whose dice start from this seed."""
    store = MemoryStore(new_head(table.game))
    store.commit(table.store.head, table.store.entries)
    return Table(store, seed)


def seeds(quick, long):
    """Return the seeds of a test of random cases: more under `--hypothesis-profile long`."""
    return range(quick if settings().derandomize else long)


def said(table, line):
    """What the GM is told, whether the line stands or not."""
    translator = Translator(table.game)
    try:
        return translator.sentences(table.run(line).events)
    except Refusal as refusal:
        return translator(refusal.message)


def refusal_of(action):
    """Call something that has to be refused, and return the message."""
    with pytest.raises(Refusal) as caught:
        action()
    return Translator()(caught.value.message)


def program(*arguments, **options):
    """Run the real program to its end."""
    return subprocess.run(
        [PROGRAM, *map(str, arguments)], capture_output=True, text=True, **options
    )


def d100_table(number):
    """Return the line that saves a table of 100 rows, about 7.6 kB of text."""
    text = "the road forks under a dead oak, and something there waits"
    rows = "|".join(f"{row}:Row {row} of {number}: {text}" for row in range(1, 101))
    return f'table Table{number} roll=1d100 rows="{rows}"'


def random_line(table, random, but=("undo", "redo", "amend", "reveal")):
    """Fills in a form as a restless GM would. Most of these lines are legal, and some are not."""
    common = (
        [table.game.main_verb] * 12
        + ["defend"] * (40 if table.state.attack else 0)
        + ["react", "decline"] * (100 if table.state.pending else 0)
        + ["status"] * 5
        + ["pass", "initiative", "fight", "use", "damage", "heal"] * 2
    )
    name = random.choice(
        [
            each
            for each in [*table.grammar, *common]
            if each in table.grammar and each not in (*but, "forecast", "balance")
        ]
    )
    verb, start = table.grammar[name], {}
    if verb.slots and verb.slots[0].key == "who" and table.state.roster:
        acting = order.ready(table) if random.random() < 0.8 else []
        start["who"] = verb.slots[0].read(random.choice(acting or table.state.roster).name)
    model, at = FormModel(table, verb, start), 0
    model.toggle_more()
    while at < len(model.fields):
        field, at = model.fields[at], at + 1
        if (field.argument.required and not field.text) or (
            field.argument.key != "who" and random.random() < 0.12
        ):
            model.put(field, _random_text(field, random))
    return table.format_command(model.command)


def _random_text(field, random):
    if field.is_tick_box:
        return field.stepped(1)
    if field.choices:
        return random.choice(field.choices).text
    if field.argument.value_type is TEXT:
        return "2d6+1"
    return (
        str(random.randint(0, 12)) if field.number else random.choice(["Zed", "Ａ子", "3", "[/]"])
    )


def simulated_lines(table, random, setup=PLAIN):
    """One fight of a forecast as lines with their faces, and how it ended."""
    lines, faces = [], []

    class NotedDice(QuickResolver):
        def roll(self, check):
            roll = super().roll(check)
            faces.extend(face for thrown in roll.dice for face in thrown.faces)
            return roll

    class Noted(Simulation):
        def do(self, command):
            faces.clear()
            super().do(command)
            lines.append(
                table.format_command(command.with_values(dice=tuple(faces)) if faces else command)
            )

    return lines, Noted(table.game, table.store.head.state, NotedDice(random), setup).play_out()
