"""A small invented party with a fight in front of it, and the seats of its players."""

from contextlib import suppress

from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator
from aoe_tui.players.seat.seat import Seat
from tests.support.tables import random_line, table_with

PARTY = (
    "add Rin orders=ESP,AI,DI rd=ESP:6,AI:4 hp=16 attack=4 rolls=seat",
    "skill Rin Blast order=ESP for=attack",
    "skill Rin Nova order=ESP for=attack up mod=10",
    "skill Rin Storm order=ESP for=attack area up",
    "skill Rin Blink order=AI for=evade",
    "skill Rin Slip order=AI for=evade mod=20 uses=1",
    "add Mei orders=JC,DI,SD rd=JC:5 hp=13 rolls=seat",
    "skill Mei Cheer order=JC for=attack,evade support mod=10 uses=2",
    "skill Mei Patch order=JC for=action heal=6",
    "skill Mei Zap order=JC for=action deals=3",
    "add Ogre kind=boss hp=777 attack=6 hit=30 evade=5 initiative=1",
    "add Imp kind=enemy hp=333 hit=500 evade=5 initiative=1",
)


def party_table(*lines):
    return table_with(*PARTY, *lines)


def fight_table(*lines):
    """Return a table on which it is the party's turn."""
    return party_table(*lines, "fight", "initiative totals=Rin:50,Mei:40")


def seat_of(table, name, language="en"):
    return Seat(table.store, table.who(name).id, language)


def told(table, name, line):
    """Play a line from a seat. Return what its player is told, whether it stands or not."""
    translator = Translator(table.game)
    try:
        return translator.sentences(seat_of(table, name).run(line).events)
    except Refusal as refusal:
        return f"refused: {translator(refusal.message)}"
    finally:
        table.catch_up()


def asked(table, name):
    """Return each question for a player, with the labels of its answers."""
    translator = Translator(table.game)
    return {
        translator(prompt.question): [translator(answer.label) for answer in prompt.answers]
        for prompt in seat_of(table, name).look().prompts()
    }


def random_seat_line(view, table, random):
    """Return a line that the seat is offered, or one of the GM's, who knows every secret."""
    answers = [answer.command for prompt in view.prompts() for answer in prompt.answers]
    with suppress(Refusal):
        answers.append(view.form(random.choice(view.verbs()).name, {}).command)
    if answers and random.random() < 0.6:
        return view.format_command(random.choice(answers))
    return random_line(
        table, random, but=[name for name in table.grammar if name not in view.table.grammar]
    )


SECRETS = {
    "a foe's numbers": ["set Ogre attack=9 hit=70 max-hp=900 hp=900", "skill Ogre Zedbite"],
    "someone hidden": ["add Ogrette kind=boss hidden", "add Zed kind=npc hidden"],
    "someone unmet": ["secret add Ogreling kind=boss", "add Zedling kind=npc template"],
    "a true name": ["set Imp name=Zedekiah known-as=Imp"],
    "own skills": [
        "secret skill Rin Zed order=ESP for=attack up mod=9",
        "secret skill Rin Novae order=ESP for=attack up",
        "secret item Rin Zedblade category=melee value=9",
        "secret extra Rin Zed 5",
    ],
    "an ally's": ["secret skill Mei Zed order=JC for=attack support", "secret offer Mei Zed"],
    "the GM's": ["secret note Zed", "secret roll 1d6", "table Zed roll=1d1 rows=1:Zed"],
}
"""Secrets that change no outcome of `lines_that_probe` at a `fight_table`."""


def lines_that_probe():
    """Return lines from Rin's seat that name a secret of `SECRETS`, or come close to one."""
    return [
        *("attack Rin Zed", "attack Rin Og", "attack Rin Ogret", "attack Rin", "attack Zed Ogre"),
        *("attack Rin Ogre skill=Z", "attack Rin Ogre skill=Nov", "attack Rin Ogre weapon=Z"),
        *("attack Rin Ogre support=Mei:Z", "attack Rin Ogre support=Zed:Cheer", "use Rin Z"),
        *("show Zed", "show Og", "show Rin", "show Mei", "show table", "show fight"),
        *("odds attack Rin Ogre", "odds attack Rin Zed", "advise attack Rin Ogre vs=40"),
        *("roll 1d6+{Zed}", "roll Zed", "say Zed hello", "flee Rin carry=Zed", "check foes"),
    ]
