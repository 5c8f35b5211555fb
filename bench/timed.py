"""An attack among twenty fighters with five timed skills each, beside one with plain skills."""

from statistics import median

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.events.skills import SkillFired
from aoe_tui.core.execute import execute, load_state
from bench.timing import report, timed
from tests.support.tables import table_with

ATTACKS = 500
ATTACK = "attack Ally1 Foe1 force"

# Invented skills. An attack sets off the attacker's first two, and the target's third.
TIMED = [
    "passive when=hitting power=1d6",
    "passive when=dealt heal={amount}/2",
    "passive when=hit protection={tier}+1",
    "passive when=ally-hit protection=2 if={hp}*2<={max-hp}",
    "when=failed for=attack reroll uses=1",
]
PLAIN = ["for=action heal=3"] * len(TIMED)


def fight_of_twenty(skills):
    block = "hp=1000000 attack=6 defence=1 hit=2d6+40 evade=2d6 count=10"
    table = table_with(f"add Ally kind=ally {block}", f"add Foe kind=enemy {block}")
    for who in table.state.roster:
        for number, words in enumerate(skills):
            table.run(f"skill {who.name} Skill{number} {words}")
    table.run("fight")
    table.run("initiative")
    return table


def rules_alone(table):
    """Return what runs the attack as a forecast does: on one state, and with nothing recorded."""
    state = load_state(table.game, table.store.head.state)
    ctx = ActionContext(table.game, state, Resolver(lambda sides: sides))
    command = table.read(ATTACK)
    return lambda: execute(ctx, command)


tables = [fight_of_twenty(TIMED), fight_of_twenty(PLAIN)]
assert [type(event) for event in tables[0].run(ATTACK).events].count(SkillFired) == 3
for what, attacks in (
    ("an attack with timed skills", [lambda table=table: table.run(ATTACK) for table in tables]),
    ("its rules alone", [rules_alone(table) for table in tables]),
):
    rounds = [[timed(attack) for attack in attacks] for _ in range(ATTACKS)]
    with_timed, plain = map(median, zip(*rounds, strict=True))
    report(what, with_timed, "plain", plain)
