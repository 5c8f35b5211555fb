"""A small cast for each game, and the situations that it can be in. All of it is invented."""

from functools import cache

from tests.players.two_worlds import copy_of
from tests.support.tables import table_with

_SHEETS = {
    "aoe": (
        "add Rin hp=30 orders=ESP,AI,DI rd=ESP:3,AI:2 attack=4",
        "add 葵 hp=30 orders=JC,DI,SD rd=JC:2",
        "add Ogre kind=boss hp=60 attack=5 defence=1 hit=2d6+30 evade=1 initiative=1",
        "skill Rin Blast order=ESP for=attack",
        "skill Rin Nova order=ESP for=attack up area mod=1d6",
        "skill Rin Blink order=DI for=evade",
        "skill 葵 Cheer order=JC for=attack,evade support mod=5",
        "item Rin Knife category=melee value=2 equipped",
        "item Rin Tonic category=consumable count=2 heal=1d6",
    ),
    "psychic": (
        "add Rin hp=30 will=90 pk=90 esp=50 damage=4",
        "add 葵 hp=30 will=50 pk=50 esp=50",
        "add Ogre kind=boss hp=60 will=90 pk=90 esp=5 damage=5",
        "skill Rin Blast element=fire damage=6",
        "skill Rin Nova element=ice damage=1d6 area",
        "item Rin Tonic count=2 heal=1d6",
    ),
    "verse": (
        "add Rin hp=30 mp=20 hep=3 stats=strength:9,agility:4,magic:9",
        "set Rin mech=Heron mech-mp=40 mech-stats=strength:30,armour:20",
        "add 葵 hp=30 stats=strength:1,agility:3",
        "add Ogre kind=boss hp=60 protection=1 stats=strength:2,agility:1,magic:1",
        "skill Rin Blast level=2",
        "skill Rin Nova mp=4 stat=magic damage=1d6",
        "item Rin Tonic count=2 heal=1d6",
    ),
    "noisyblue": (
        "add Rin hp=30 mp=10 stats=body:18,wits:13",
        "add 葵 hp=30 stats=body:10",
        "add Ogre kind=boss hp=60 stats=body:3",
        "skill Rin Blast level=14",
        "item Rin Tonic count=2 heal=1d6",
    ),
}
_VALUES = {
    "SAN": "7",
    "Zero": "0",
    "Debt": "-5",
    "Big": "9" * 15,
    "Dice": "1d6",
    "Half": "{hp}/2",
    "Word": "brine",
    "Loop": "{Loop}",
    "Deep": "(" * 32 + "1" + ")" * 32,
    "Many": "10000d6",
    "a,b:c": "2",
}
"""Values to refer to, which Rin and the Ogre both have."""

STRIKES = {
    "aoe": "attack {} {}",
    "psychic": "attack {} {}",
    "verse": "clash {} {} stat=strength damage=3",
    "noisyblue": "clash {} {} stat=body damage=3",
}
"""The line by which one harms another."""


def cast_lines(game):
    """Return the lines that make Rin and 葵, who are PCs, and the Ogre."""
    lines = ["rule initiative=individual", "define Burn", *_SHEETS[game]]
    for who in ("Rin", "Ogre"):
        lines += [f"extra {who} {name} {value}" for name, value in _VALUES.items()]
    return lines


_PARTY_FIRST = ("fight", "initiative totals=Rin:900,葵:800")
_FOES_TURN = (*_PARTY_FIRST, "pass Rin", "pass 葵")
_SITUATIONS = {
    "own turn": _PARTY_FIRST,
    "no fight": (),
    "preparing": ("fight",),
    "foe's turn": _FOES_TURN,
    "hidden foe's turn": ("set Ogre hidden", *_FOES_TURN),
    "hidden foes only": ("set Ogre hidden", *_PARTY_FIRST),
    "namesakes": ("add Imp kind=enemy known-as=Ogre", "set Ogre known-as=葵", *_PARTY_FIRST),
    "offer": (
        "skill Rin Mend when=damaged heal=1d6",
        *_FOES_TURN,
        "damage Rin 3 by=Ogre",
    ),
    "foe's offer": ("skill Ogre Mend when=damaged heal=1d6", *_PARTY_FIRST, "damage Ogre 3"),
    "down": (*_PARTY_FIRST, "damage Rin 30"),
    "won": (*_PARTY_FIRST, "damage Ogre 60"),
}
_WITH_ATTACKS = {
    "attack": (*_FOES_TURN, "attack Ogre Rin declare"),
    "hidden foe's attack": ("set Ogre hidden", *_FOES_TURN, "attack Ogre Rin declare"),
}
_FAILED_CHECKS = {
    "aoe": "check Rin vs=900 total=5",
    "psychic": "check Rin stat=esp total=90",
    "verse": "check Rin stat=agility vs=900 total=9",
    "noisyblue": "check Rin stat=wits total=17",
}
ROLLS = ("seat", "table", "app")


def situations(game):
    """Return the lines that lead to each situation, by its name."""
    reroll = {"reroll": ("skill Rin Mend when=failed reroll", _FAILED_CHECKS[game])}
    has_attacks = STRIKES[game].startswith("attack")
    return _SITUATIONS | reroll | (_WITH_ATTACKS if has_attacks else {})


def situation_lines(game, situation, rolls):
    """Return the lines that take the cast into a situation, with `rolls=` for the PCs."""
    return [f"set party rolls={rolls}", *situations(game)[situation]]


@cache
def _cast_table(game):
    return table_with(*cast_lines(game), game=game)


@cache
def _situation_table(game, situation, rolls):
    table = copy_of(_cast_table(game), 1)
    for line in situation_lines(game, situation, rolls):
        table.run(line)
    return table


def table_in(game, situation="no fight", rolls="app"):
    """Return a new table with the cast in a situation."""
    return copy_of(_situation_table(game, situation, rolls), 1)
