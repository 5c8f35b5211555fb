"""Seeded random parties, and an encounter for each, with every kind of skill that tactics weigh."""

from random import Random

from tests.support.tables import table_with

AOE_SKILLS = [
    "for=attack mod={small}",
    "for=attack power={small} uses=2",
    "for=attack up mod=10 power={big}",
    "for=attack up area",
    "for=attack hits=2 uses=1 per=fight",
    "for=attack gives=blind:1 uses=1",
    "for=attack cost=2 power={small}",
    "for=attack if={{other.hp}}<=8 power=2",
    "for=evade mod={big} uses=1",
    "for=attack,evade support mod={big} uses=2",
    "for=action heal={big}",
    "for=action heal=1d6+2 area uses=1",
    "for=action deals={small}",
    "for=action boost=attack:{small}",
    "for=prep boost=defence:1 uses=1",
    "for=free boost=hit:{small} turns=1 uses=2",
    "when=failed for=attack reroll uses=1",
    "when=ally-hit cover uses=2",
    "when=hit protection={small} uses=2",
    "when=down heal={big} uses=1 up",
    "passive when=dealt heal={{amount}}/2",
    "passive if={{hp}}*2<={{max-hp}} boost=attack:2",
]
PSYCHIC_SKILLS = [
    "element=fire damage={big}",
    "element=ice damage={small} area",
    "element=mind damage={big} uses=2",
    "element=electric damage={small} hits=2",
    "heal={big}",
    "heal={big} uses=1 area",
    "boost=damage:{small}",
    "deals={small} uses=2",
    "when=failed for=attack reroll uses=1",
    "when=ally-hit cover uses=2",
    "when=damaged heal=1d3 uses=1",
    "passive if={{hp}}*2<={{max-hp}} boost=damage:2",
]


def _skills(random, name, pool, count, extra=""):
    return [
        f"skill {name} S{number} {extra} "
        + words.format(small=random.randint(2, 4), big=random.randint(5, 9))
        for number, words in enumerate(random.sample(pool, count))
    ]


def _aoe_lines(random, party, kinds):
    roll = random.randint
    lines = [f"rule initiative={random.choice(['sides', 'individual'])}"]
    lines.append(f"rule counterattack={random.choice(['on', 'off'])}")
    for name in party:
        lines += [
            f"add {name} orders=ESP,AI,DI rd=ESP:{roll(4, 8)},AI:{roll(2, 5)},DI:{roll(2, 5)}"
            f" hp={roll(12, 20)} attack={roll(3, 6)} defence={roll(1, 3)}",
            f"skill {name} Jab order=ESP for=attack",
            f"skill {name} Duck order=ESP for=evade",
            *_skills(random, name, AOE_SKILLS, roll(1, 4), "order=ESP"),
        ]
    for name in kinds:
        lines.append(
            f"add {name} kind=enemy template hp={roll(10, 24)} attack={roll(5, 9)}"
            f" defence={roll(0, 2)} hit=3d6+{roll(32, 46)} evade={roll(36, 48)}"
            f" initiative=2d6+{roll(50, 75)}"
        )
        payable = [words for words in AOE_SKILLS if "cost=" not in words]
        lines += _skills(random, name, payable, roll(0, 2))
    return lines


def _psychic_lines(random, party, kinds):
    roll = random.randint
    lines = []
    for name in (*party, *kinds):
        side = "kind=enemy template" if name in kinds else ""
        lines += [
            f"add {name} {side} hp={roll(12, 26)} will={roll(40, 75)} pk={roll(40, 75)}"
            f" esp={roll(30, 75)} damage={roll(3, 7)}"
            f" weak={random.choice(['fire', 'ice', 'mind'])}",
            *_skills(random, name, PSYCHIC_SKILLS, roll(0, 3)),
        ]
    return lines


def random_encounter(game, seed):
    """Return a table with a party and an encounter called Test."""
    random = Random(seed)
    party = ["Ann", "Bo", "Cy", "Di"][: random.randint(1, 4)]
    kinds = ["Imp", "Ogre"][: random.randint(1, min(2, len(party)))]
    lines = (_aoe_lines if game == "aoe" else _psychic_lines)(random, party, kinds)
    count = max(1, len(party) // len(kinds))
    members = ",".join(f"{name}:{count}" for name in kinds)
    return table_with(*lines, f"encounter Test {members}", game=game)
