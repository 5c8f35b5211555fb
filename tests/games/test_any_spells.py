"""Random spells and hero points among random timed skills, in Verse World."""

from hypothesis import given
from hypothesis import strategies as st

from aoe_tui.core.messages import Refusal
from aoe_tui.core.verbs.offers import offer_names
from aoe_tui.i18n.translator import Translator
from tests.support.random_skills import table_with_random_skills

SPELL_WORDS = [
    "damage=1d6 critical=2d6",
    "damage={other.hp}/2 pierce",
    "damage=9 protection=-1d3 gives=Burn:2 boost=strength:-1d2",
    "damage=3 heal={amount} on=self",
    "heal=1d4 on=allies",
    "deals=2 on=opponents",
    "damage=4 summon=Imp if={other.hp}>3",
]
LINES = 25


def next_line(table, random):
    if table.state.pending:
        offer = random.choice(offer_names(table)).replace(":", " ")
        return random.choice([f"react {offer}", "decline"])
    who = random.choice(table.state.roster).name
    target = random.choice([random.choice(table.state.roster).name, "foes", "party"])
    cast = f"cast {who} Spell {target} {random.choice(['', 'vs=9'])}"
    return random.choice(
        [cast, cast, f"hero {who}", f"hero {who}", "check party stat=strength vs=9"]
    )


@given(st.randoms(use_true_random=True))
def test_hero_points_and_spells_leave_everyone_sound(random):
    table = table_with_random_skills("verse", random)
    for name in ("Rin", "Mei", "Goro", "Imp", "Ogre"):
        table.run(f"set {name} hep=9")
        table.run(f"skill {name} Spell stat=strength {random.choice(SPELL_WORDS)}")
    table.run("fight encounter=Early")
    for _ in range(LINES):
        line = next_line(table, random)
        try:
            reply = table.run(line)
        except Refusal as refusal:
            assert not table.state.pending, Translator(table.game)(refusal.message)
            continue
        assert Translator(table.game, "ja").sentences(reply.events)
        for who in table.state.roster:
            assert 0 <= who.hp <= who.max_hp
            assert bool(who.hp) == who.up or table.state.pending
