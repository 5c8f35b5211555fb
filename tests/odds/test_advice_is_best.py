"""Advice, compared with trying every line on random sheets that are small enough for that."""

from contextlib import suppress
from itertools import combinations, product
from operator import le
from random import Random
from typing import NamedTuple

import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.odds import advice
from aoe_tui.odds.estimates import estimated_shortlist
from aoe_tui.session.table import table_grammar
from tests.support.tables import seeds, table_with

TOLERANCE = 2e-9
"""Advice takes odds that agree to nine places as equal."""


class Tried(NamedTuple):
    price: tuple[int, ...]
    chance: float
    damage: float


def subsets(key, names):
    return [
        f"{key}={','.join(chosen) or 'none'}"
        for size in range(len(names) + 1)
        for chosen in combinations(names, size)
    ]


def random_skill(random, orders):
    """Return a skill's traits, its UPs, and whether it takes RD or a use."""
    order = random.choice([*orders, None])
    up = random.random() < 0.4
    cost = random.choice([0, 0, 1, 3, 5]) if order else 0
    limited = random.random() < 0.25
    traits = [f"mod={random.randint(-4, 18)}", f"power={random.choice([0, 0, -1, 2, 5])}"]
    traits.append(f"extra-rd={random.choice([0, 0, 0, 2, 6])}")
    traits += [f"order={order} cost={cost}" if order else "", "up" if up else ""]
    traits.append("uses=2" if limited else "")
    return " ".join(traits), int(up), int(bool(cost or limited))


AOE_SCENES = {
    "attack": ([], "attack Rin Ogre"),
    "area": (["add Imp kind=enemy evade=20"], "attack Rin Ogre,Imp"),
    "hasted": (["status Rin haste", "fight", "initiative totals=Ogre:999"], "attack Rin Ogre"),
    "defend": (["attack Ogre Rin declare total={target}"], "defend"),
    "flee": (["fight", "initiative totals=Rin:999"], "flee Rin"),
    "check": ([], "check Rin vs={target}"),
    "favoured": ([], "check Rin kind=tampering favoured vs={target}"),
    "craft": ([], "craft Rin Pin rank=D category=melee pay={main}"),
    "romance": ([], "romance Rin Ogre vs={target}"),
}


AMOUNTS = [
    "mod=1d6+2",
    "mod=1d4*4",
    "mod={hp}-3",
    "mod={other.hp}/3",
    "extra-rd=1d3",
    "power=1d3",
    "power={tier}",
    "power={AI} force",
    "if={hp}>99",
    "if={hp}={max-hp}",
    "if={other.hp}>9 power=3",
    "pierce",
    "protection=-2",
    "hits=2",
    "hits=2",
    "gives=blind",
]
AT_THE_TABLE = [
    "skill Rin Luck passive when=failed reroll",
    "skill Rin Luck passive when=failed reroll order={main} cost=2",
    "skill Rin Spite passive when=failed reroll boost=attack:9",
    "skill Rin Edge passive when=hitting power=6 order={main} cost=3",
    "skill Rin Knack passive for=attack,evade,speed,purpose mod=1d4",
    "skill Rin Whole passive if={{hp}}={{max-hp}} boost=hit:9,rd:4",
    "skill Mei Banner passive on=allies boost=rd:5,converge:1,critical:1",
    "skill Ogre Dodge passive when=failed reroll uses=1",
    "skill Ogre Ward passive when=hit if={{amount}}>3 protection=3",
    "skill Ogre Wary passive when=damaged boost=evade:9",
    "skill Ogre Read passive for=evade mod={{other.{main}}}*3",
    "status Rin poison",
    "set Ogre hp=3",
]


def timed_case(random, scene):
    return aoe_case(random, scene, timed=True)


def aoe_case(random, scene, skill_count=3, timed=False):
    """Return a table, a line, every way to spend on it, and a function that prices a way."""
    orders = random.choice([["ESP", "AI", "DI"], ["SF", "GN", "AI"], ["SF", "DI", "MW"]])
    rd = ",".join(f"{order}:{random.randint(3, 8)}" for order in orders)
    adapt = random.choice([-2, 0, 1, 3])
    target = random.randint(20, 110)
    timings = "for=attack,evade,speed,craft,romance,purpose"
    lines = [
        f"add Rin orders={','.join(orders)} rd={rd} adapt={adapt} attack=2 release=100",
        "add Mei orders=JC,DI,SD rd=SD:5",
        f"add Ogre kind=boss hp=30 defence=4 evade=2d6+{target} initiative=2d6+{target}",
    ]
    prices = {}
    own = [f"S{number}" for number in range(skill_count)]
    for name in own:
        traits, *prices[name] = random_skill(random, orders)
        lines.append(f"skill Rin {name} {timings} {traits}")
        if scene == "hasted":
            prices[name][0] += 1
    traits, *prices["Mei:Cheer"] = random_skill(random, ["SD"])
    lines.append(f"skill Mei Cheer support {timings} {traits}")
    if timed:
        for name in ("Rin S0", "Rin S1", "Mei Cheer"):
            lines.append(f"skill {name} {random.choice(AMOUNTS)}")
        lines += [step.format(main=orders[0]) for step in random.sample(AT_THE_TABLE, 2)]
    for status in ("Rin blind", "Rin paralysis", "Rin madness", "Rin focus", "Ogre focus"):
        if random.random() < 0.15:
            lines.append(f"status {status}")
    setup, line = AOE_SCENES[scene]
    lines += [step.format(target=target) for step in setup]
    table = table_with(*lines)

    dice = ["", *[f"converge={n} {kuze}" for n in (1, 2, 3) for kuze in KUZE]]
    if timed:  # Each way is slower to try.
        dice = ["", "converge=1", "converge=2"]
    adapting = ["", "no-adapt" if adapt > 0 else "force-adapt"] if adapt and not timed else [""]
    ways = product(subsets("skill", own), ["", "support=Mei:Cheer"], dice, ["", "omit"], adapting)

    def price_of(values):
        chosen = [prices[name] for name in (*values.get("skill", ()), *values.get("support", ()))]
        ups = sum(ups for ups, _ in chosen)
        return ups, sum(paid for _, paid in chosen), values.get("converge", 0)

    return table, line.format(target=target, main=orders[0]), map(" ".join, ways), price_of


KUZE = ("", "kuze", "kuze adapt-zero")


def loose_case(random, scene):
    rd = random.choice([25, 104])
    orders = random.choice(["ESP,AI,DI", "MW,AI,DI"])
    line = f"check orders={orders} rd={rd} adapt={random.randint(-1, 3)} mod={random.randint(0, 9)}"
    converging = [f"converge={count}" for count in range(rd // 10 + 1)]
    adapting = ["", "no-adapt", "force-adapt"]
    ways = map(" ".join, product(converging, ["", "grand"], KUZE, ["", "omit"], adapting))

    def price_of(values):
        return values.get("converge", 0), int(values.get("grand", False))

    return table_with(), f"{line} vs={rd * random.randint(3, 7)}", ways, price_of


def psychic_case(random, scene):
    elements = ["physical", "fire", "ice", "mind"]
    stats = " ".join(f"{stat}={random.randint(10, 90)}" for stat in ("will", "pk", "esp"))
    weak, immune, resisted = random.sample(elements, 3)
    lines = [
        f"add Kai {stats} damage=3",
        f"add Imp kind=enemy hp=9 will=40 weak={weak} immune={immune} resist={resisted}",
    ]
    for number in range(5):
        element = random.choice(elements)
        lines.append(f"skill Kai S{number} element={element} damage={random.randint(1, 8)}")
    ways = ["", *[f"skill=S{number}" for number in range(5)]]
    return table_with(*lines, game="psychic"), "attack Kai Imp", ways, lambda values: ()


def verse_case(random, scene):
    points = random.randint(3, 8)
    table = table_with(
        f"add Al hep={points} mp=9 stats=agility:{random.randint(1, 6)}",
        "skill Al Bolt mp=2 stat=agility damage=6 critical=9 overcritical=14",
        f"add Bo kind=npc hp=30 hep=9 stats=agility:{random.randint(1, 9)}",
        game="verse",
    )
    target = random.randint(3, 16)
    lines = {
        "check": f"check Al stat=agility vs={target}",
        "oppose": f"oppose Al Bo stat=agility def-hero={random.randint(0, points)}",
        "cast": f"cast Al Bolt Bo vs={target}",
    }
    ways = ["", "hero", *[f"hero={count}" for count in range(1, points + 1)]]
    return table, lines[scene], ways, lambda values: (int(values.get("hero", 0)),)


CASES = {
    "aoe": [*[(aoe_case, scene) for scene in AOE_SCENES], (loose_case, "loose")],
    "psychic": [(psychic_case, "attack")],
    "verse": [(verse_case, scene) for scene in ("check", "oppose", "cast")],
}


def require_best(table, line, ways, price_of):
    """Assert that the advice matches every way, and that no cheaper way matches any of it."""

    def tried(words):
        odds = table.run(f"odds {line} {words}").result
        damage = 0 if line == "defend" else odds.get("damage") or 0
        price = price_of(table.read(f"{line} {words}").values)
        return Tried(price, odds.get("lands", odds["chance"]), damage)

    def affordable(others, way):
        return [other for other in others if all(map(le, other.price, way.price))]

    legal = {}
    for words in ways:
        with suppress(Refusal):
            legal[words] = tried(words)
    options = table.run(f"advise {line}").result["options"]
    advised = [tried(option["words"]) for option in options]
    assert [option.get("lands", option["chance"]) for option in options] == [
        option.chance for option in advised
    ]
    assert advised[0].chance >= max(way.chance for way in legal.values()) - TOLERANCE
    for words, way in legal.items():
        rivals = affordable(advised, way)
        assert max(rival.chance for rival in rivals) >= way.chance - TOLERANCE, words
        assert max(rival.damage for rival in rivals) >= way.damage - TOLERANCE, words
    for option in advised:
        for way in affordable(legal.values(), option):
            gains = option.chance > way.chance or option.damage > way.damage
            assert gains or way.price == option.price, option


def require_best_or_every_way(table, line, ways, price_of):
    """Where every way is tried, an UP counts like any other cost, so only the best is compared."""
    search = advice._Search(table.game, table.store.head.state, table.read(line))
    arguments = (search._stored, search._command, search._first_part, search._weigh)
    if estimated_shortlist(search._view, *arguments) is not None:
        return require_best(table, line, ways, price_of)
    best = table.run(f"advise {line}").result["options"][0]["chance"]
    for words in ways:
        with suppress(Refusal):
            assert table.run(f"odds {line} {words}").result["chance"] <= best + TOLERANCE, words
    return None


@pytest.mark.parametrize("seed", seeds(2, long=3))
@pytest.mark.parametrize(("make", "scene"), [case for cases in CASES.values() for case in cases])
def test_advice_equals_exhaustive_search(make, scene, seed):
    require_best(*make(Random(f"{scene}{seed}"), scene))


@pytest.mark.parametrize(
    ("scene", "seed"), [*product(["attack"], range(8)), *product(list(AOE_SCENES)[1:], range(2))]
)
def test_advice_with_amounts_and_timed_skills_equals_exhaustive_search(scene, seed):
    require_best_or_every_way(*timed_case(Random(f"timed{scene}{seed}"), scene))


def test_every_game_with_something_to_spend_is_compared():
    for name, game in GAMES.items():
        spends = any(verb.spending and verb.odds_measure for verb in table_grammar(game).values())
        assert spends == (name in CASES), name
