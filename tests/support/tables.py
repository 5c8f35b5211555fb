"""Tables to test on, and a GM who plays them at random."""

import subprocess
import sys
from pathlib import Path

import pytest

from aoe_tui.core.grammar.value_types import TEXT
from aoe_tui.core.messages import Refusal
from aoe_tui.core.rules.fight import order
from aoe_tui.forms.model import Draft
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Wording
from aoe_tui.odds.simulation import QuickDice, Rehearsal
from aoe_tui.session.history import Scratch
from aoe_tui.session.table import Table, fresh
from data.campaigns.demo import demo_commands

PROGRAM = str(Path(sys.executable).with_name("aoe-tui"))


def table_with(*lines, game="aoe", seed=1):
    table = Table(Scratch(fresh(GAMES[game])), seed)
    for line in lines:
        table.run(line)
    return table


def demo_table(game="aoe", seed=1):
    table = table_with(game=game, seed=seed)
    for command in demo_commands(table.game):
        table.do(command)
    return table


def said(table, line):
    """What the GM is told, whether the line stands or not."""
    words = Wording(table.game)
    try:
        return words.sentences(table.run(line).events)
    except Refusal as refusal:
        return words(refusal.phrase)


def refusal_of(action):
    """Call something that has to be refused, and return the message."""
    with pytest.raises(Refusal) as caught:
        action()
    return Wording()(caught.value.phrase)


def program(*arguments, **options):
    """Run the real program to its end."""
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, **options)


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
        + ["status"] * 5
        + ["pass", "initiative", "fight", "use", "damage", "heal"] * 2
    )
    name = random.choice(
        [
            each
            for each in [*table.grammar, *common]
            if each in table.grammar and each not in (*but, "forecast")
        ]
    )
    verb, start = table.grammar[name], {}
    if verb.slots and verb.slots[0].key == "who" and table.state.roster:
        acting = order.ready(table) if random.random() < 0.8 else []
        start["who"] = verb.slots[0].read(random.choice(acting or table.state.roster).name)
    draft, at = Draft(table, verb, start), 0
    while at < len(draft.boxes):
        box, at = draft.boxes[at], at + 1
        if (box.word.required and not box.text) or (box.word.key != "who" and random.random() < 0.12):
            draft.put(box, _random_text(box, random))
    return table.spell(draft.command)


def _random_text(box, random):
    if box.tick:
        return box.stepped(1)
    if box.choices:
        return random.choice(box.choices).text
    if box.word.kind is TEXT:
        return "2d6+1"
    return str(random.randint(0, 12)) if box.number else random.choice(["Zed", "Ａ子", "3", "[/]"])


def rehearsed_lines(table, random):
    """One fight of a forecast as lines with their faces, and how it ended."""
    lines, faces = [], []

    class Told(Rehearsal):
        def roll(self, check, who=None, *, set_off=False):
            roll = super().roll(check)
            faces.extend(face for thrown in roll.dice for face in thrown.faces)
            return roll

        def do(self, command):
            faces.clear()
            super().do(command)
            lines.append(table.spell(command.but(dice=tuple(faces)) if faces else command))

    return lines, Told(table.game, table.store.head.state, QuickDice(random)).play_out(None)
