"""A skilled fighter's use of skills and items by themselves: healing, harming and setting up."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.abilities import Amount, NamedEffects
from aoe_tui.core.model.character import Boost, Character
from aoe_tui.core.rules.amounts import applies, needs_other, typical
from aoe_tui.core.rules.boosts import scope_of
from aoe_tui.core.rules.fight.moves import Usable
from aoe_tui.core.rules.health import can_be_healed
from aoe_tui.core.rules.skills.effects import is_harmful
from aoe_tui.core.verbs.use_targets import is_for_opponents
from aoe_tui.odds.tactics.appraisal import appraise, sample, weakest
from aoe_tui.odds.tactics.attacking import Plan, danger_of, progress
from aoe_tui.odds.tactics.situation import Situation

MAX_ROUNDS_AHEAD = 8
"""How far ahead a lasting effect is counted."""
_ANY_TURN = 0.1
"""What the turn of someone who can deal no damage is worth. They can still take a hit."""


class Use(NamedTuple):
    """One way to aim a skill or an item."""

    ability: NamedEffects
    receivers: list[Character]
    command: Command


def ways_to_use(situation: Situation, who: Character, usable: Usable) -> Iterator[Use]:
    """Yield each likely way to aim something, for which its condition holds."""
    view = situation.view
    ability = usable.ability
    values = {"who": who.name, "what": ability.name}
    if ability.on == "allies" or (usable.area and not is_for_opponents(view, ability)):
        groups = [_reachable_allies(situation, ability)]
    elif ability.on == "opponents" or usable.area:
        groups = [situation.opponents]
    elif ability.on == "self":
        groups = [weakest(situation.opponents)[:1] if needs_other(ability) else [who]]
    elif is_for_opponents(view, ability):
        groups = [[opponent] for opponent in weakest(situation.opponents)]
    else:
        allies = weakest(_reachable_allies(situation, ability))
        groups = [[ally] for ally in allies if ability.on != "other" or ally is not who]
    for group in groups:
        targets = [target for target in group if applies(view, ability, scope_of(who, target))]
        if targets:
            names = tuple([target.name for target in targets])
            receivers = [who] if ability.on == "self" else targets
            yield Use(ability, receivers, Command("use", {**values, "targets": names}))


def _reachable_allies(situation: Situation, ability: NamedEffects) -> list[Character]:
    """Return the allies who are up and, for what heals, the downed whom it may raise."""
    if not ability.heal or ability.on:
        return situation.allies
    view = situation.view
    present = view.state.present(situation.side)
    return [who for who in present if who.up or (not who.gone and can_be_healed(view, who))]


def _typical(situation: Situation, amount: Amount, who: Character, other: Character) -> float:
    return typical(situation.view, amount, scope_of(who, other))


def turns_saved(situation: Situation, who: Character, use: Use) -> float:
    """Return the damage that the turns are worth which some healing buys for those in danger.

    Someone is in danger if they are down, or the next hit could fell them.
    """
    if is_harmful(situation.view, use.ability):
        return 0
    saved = 0.0
    opponents = sample(situation.opponents)
    for patient in weakest(use.receivers):
        if patient.hp == patient.max_hp and patient.up:
            continue
        fighter = situation.fighter(patient)
        threats = [situation.fighter(opponent).against(fighter) for opponent in opponents]
        worst_hit = max(threat.most for threat in threats)
        if patient.up and patient.hp > worst_hit:
            continue
        amount = _typical(situation, use.ability.heal, who, patient)
        hp = patient.hp if patient.up else 0
        healed_hp = min(patient.max_hp, patient.hp + amount)
        if not worst_hit:
            turns = float(MAX_ROUNDS_AHEAD)
        else:
            chances = [threat.chance for threat in threats]
            per_opponent = sum(chances) / len(chances)
            hits_a_round = per_opponent * len(situation.opponents) / len(situation.allies)
            more_hits = ceil(healed_hp / worst_hit) - ceil(hp / worst_hit)
            turns = min(MAX_ROUNDS_AHEAD, more_hits / max(hits_a_round, *chances, 0.01))
        if patient is who and turns <= 1:  # They would only give one turn to get one.
            continue
        saved += turns * max(situation.output(fighter, situation.opponents), _ANY_TURN)
    return saved


def harm_done(situation: Situation, who: Character, use: Use) -> Plan:
    """Return something that deals damage, valued as an attack is."""
    worth = 0.0
    targets = weakest(use.receivers)
    for target in targets:
        if target.side != who.side:
            damage = _typical(situation, use.ability.deals, who, target)
            worth += progress(damage, target.hp) * danger_of(situation, target)
    return Plan(worth * len(use.receivers) / len(targets), use.command)


def sets_up(ability: NamedEffects) -> bool:
    """Return whether it has an effect that goes on paying in later turns."""
    return bool(ability.boost or ability.gives or ability.cures or ability.summon)


def lasting_gain(situation: Situation, who: Character, use: Use) -> float:
    """Return the damage that an effect adds or averts over the rest of the fight."""
    ability = use.ability
    rounds = min(situation.rounds_left, MAX_ROUNDS_AHEAD) - 1
    counts = [count for count in (ability.turns, *ability.gives.values()) if count is not None]
    if counts:
        rounds = min(rounds, max(1, *counts))
    some = sample(use.receivers)
    gain = sum(_gain_a_round(situation, who, ability, receiver) for receiver in some)
    gain *= len(use.receivers) / len(some)
    if ability.summon and (entry := situation.view.called(ability.summon)):
        gain += situation.output(appraise(situation.view, entry), situation.opponents)
    return gain * max(0, rounds)


def _gain_a_round(
    situation: Situation, who: Character, ability: NamedEffects, receiver: Character
) -> float:
    """Return how much better for `who`'s side a round goes once someone has received an effect."""
    if not receiver.up or has_received(receiver, ability):
        return 0
    boosts = [
        Boost(stat, round(_typical(situation, amount, who, receiver)))
        for stat, amount in ability.boost.items()
    ]
    statuses = {**receiver.statuses, **ability.gives}
    for status in ability.cures:
        statuses.pop(status, None)
    changed = replace(receiver, boosts=[*receiver.boosts, *boosts], statuses=statuses)
    before = situation.fighter(receiver)
    after = appraise(situation.view, changed)
    is_ally = receiver.side == who.side
    own, others = situation.allies, situation.opponents
    if not is_ally:
        own, others = others, own
    dealt = situation.output(after, others) - situation.output(before, others)
    taken = situation.intake(after, others) - situation.intake(before, others)
    gain = dealt - taken * len(others) / len(own)
    return gain if is_ally else -gain


def has_received(who: Character, ability: NamedEffects) -> bool:
    """Return whether they already have all the boosts and statuses that it gives."""
    if not (ability.boost or ability.gives):
        return False
    held = {(boost.stat, boost.amount) for boost in who.boosts}
    has_boosts = all(boost in held for boost in ability.boost.items())
    return has_boosts and all(map(who.has, ability.gives))
