"""Tables whose fighters have random timed skills. Every skill and foe here is invented."""

from contextlib import suppress

from aoe_tui.core.messages import Refusal
from tests.support.tables import table_with

STAT_BLOCKS = {
    "aoe": "attack=5 defence=1 hit=2d6+3 evade=2d6 initiative=1d10",
    "psychic": "will=70 pk=50 esp=50 damage=4",
    "verse": "mp=9 stats=strength:2,agility:1",
    "noisyblue": "stats=body:12",
}
STATS = {
    "aoe": ["attack", "defence", "hit", "evade", "rd", "critical"],
    "psychic": ["will", "damage"],
    "verse": ["strength", "protection"],
    "noisyblue": ["body"],
}
MOMENTS = [
    *("fight-start", "fight-end", "round-start", "turn-start", "foe-turn-start"),
    *["failed", "hitting", "ally-hit", "hit", "evaded", "damaged", "down", "dealt"] * 2,
]
AMOUNTS = ["2", "1d4", "{amount}/2U", "{hp}/3", "{other.hp}/4", "1d3*{round}", "2d4kh1", "6/{Burn}"]
CONDITIONS = ["{hp}*2<={max-hp}", "{other.hp}>3", "{round}>1", "{amount}>1", "{Burn}=0"]
OWN_WORDS = {
    "failed": ["reroll"],
    "hitting": ["power=1d4", "pierce", "protection=-1"],
    "ally-hit": ["cover", "protection=2"],
    "hit": ["protection={amount}/2"],
    "down": ["becomes=Husk", "heal=1 uses=1"],
}


def random_skill_words(game, random):
    """Return the words of a skill. Some make no sense, and are refused."""
    amount = random.choice(AMOUNTS)
    boost = f"boost={random.choice(STATS[game])}:{random.choice(['-1', amount])}"
    effects = [f"heal={amount}", f"deals={amount}", boost, f"{boost} turns=1", "gives=Burn:2"]
    if random.random() < 0.2:
        words = random.choice(
            [
                ["passive", boost],
                ["for=attack", "hits=2", random.choice(effects)],
                ["for=attack", f"power={amount}", "mod=1d4"],
                ["for=evade", random.choice([*effects, f"protection={amount}"])],
                ["damage=1d6", "hits=2"],
            ]
        )
    else:
        moment = random.choice(MOMENTS)
        rarer = ["cures=Burn", "summon=Imp uses=1", *OWN_WORDS.get(moment, []) * 4]
        words = [f"when={moment}", random.choice([*effects, *rarer])]
        if random.random() < 0.6:
            words.append("passive")
        if random.random() < 0.3:
            words.append(f"uses=1 per={random.choice(['fight', 'round'])}")
    if random.random() < 0.4:
        words.append(f"on={random.choice(['other', 'other', 'allies', 'opponents'])}")
    if random.random() < 0.2:
        words.append(f"if={random.choice(CONDITIONS)}")
    return " ".join(words)


def table_with_random_skills(game, random):
    """Return a table of three allies and three foes, with an encounter of two waves."""
    block = STAT_BLOCKS[game]
    table = table_with(
        f"rule initiative={random.choice(['sides', 'individual'])}",
        f"rule one-more={random.choice(['off', 'miss'])} counterattack=on",
        "define Burn when=turn-start deals=1d3",
        *(f"add {name} kind=ally hp=12 {block}" for name in ("Rin", "Mei", "Goro")),
        *(f"add {name} kind=enemy hp=6 {block} template" for name in ("Imp", "Husk")),
        f"add Ogre kind=boss hp=14 {block} template",
        "encounter Late Husk",
        "encounter Early Imp:2,Ogre then=Late",
        game=game,
        seed=random.random(),
    )
    for name in ("Rin", "Mei", "Goro", "Imp", "Ogre", "Husk"):
        for number in range(random.randint(2, 7)):
            with suppress(Refusal):
                table.run(f"skill {name} S{number} {random_skill_words(game, random)}")
    return table
