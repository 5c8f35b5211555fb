"""Whether what an attack does to one of its targets can depend on the others.

The odds weigh each target alone where it cannot. In doubt, the answer is that it can.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.abilities import Moment, NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.skill_index import Held
from aoe_tui.core.rules.amounts import is_of_other, needs_other
from aoe_tui.core.text import fold

MOMENTS_OF_AN_ATTACK: tuple[Moment, ...] = (
    "failed",
    "hitting",
    "ally-hit",
    "hit",
    "evaded",
    "damaged",
    "down",
    "dealt",
)

_WORKED_OUT_FOR_EACH_HIT = ("power", "protection", "deals", "heal", "release")


class Interplay(Enum):
    """How far the targets of an attack bear on each other."""

    NONE = auto()
    DAMAGE = auto()
    """On what a hit does, but not on whether it hits."""
    ROLLS = auto()


def passives_of_an_attack(view: View) -> Iterator[Held]:
    """Yield the skills that may fire by themselves in an attack, and do more than remind."""
    for moment in MOMENTS_OF_AN_ATTACK:
        for held in view.skills.get(moment, ()):
            if held.ability.passive and not held.ability.does_nothing:
                yield held


def interplay_of(
    view: View, by: Character, targets: Sequence[Character], command: Command
) -> Interplay:
    """Return how far the targets of this attack bear on each other."""
    means = list(_possible_means(view, by, command))
    if any(map(_reads_one_target_for_all, means)):
        return Interplay.ROLLS
    repeats = any(ability.hits > 1 for ability in means)
    passives = list(passives_of_an_attack(view))
    auras = view.skills.get("aura", ())
    # What befalls the attacker matters only to what is worked out after it.
    attacker_matters = (
        repeats
        or any(needs_other(held.ability) for held in view.skills.get("varying", ()))
        or any(ability.varies for ability in means)
        or any(held.holder is by or needs_other(held.ability) for held in [*passives, *auras])
    )
    spreading = [
        held.ability
        for held in passives
        if _spreads(held, by, targets, attacker_matters=attacker_matters)
    ]
    if any(ability.when == "failed" for ability in spreading):
        return Interplay.ROLLS
    interacts = (
        bool(spreading)
        or any(_is_among(held.holder, targets) for held in auras)
        or any(ability.reaches_someone and _is_for_a_side(ability) for ability in means)
        or (repeats and any(map(_changes_the_attacker, means)))
    )
    if not interacts:
        return Interplay.NONE
    return Interplay.ROLLS if repeats else Interplay.DAMAGE


def _possible_means(view: View, by: Character, command: Command) -> Iterator[NamedEffects]:
    """Yield the skills and items that may join an attack: those named, or used without a word."""
    words = []
    for value in command.values.values():
        for word in value if isinstance(value, tuple) else [value]:
            if isinstance(word, str):
                words += [fold(word), fold(word).rpartition(":")[2]]
    for who in view.state.present(by.side):
        for ability in view.abilities_of(who):
            is_usual = "skill" not in command.values and ability.costs_nothing
            is_unasked = who is by and (ability.always_on or is_usual)
            if not ability.when and (is_unasked or fold(ability.name).startswith(tuple(words))):
                yield ability


def _reads_one_target_for_all(ability: NamedEffects) -> bool:
    """Return whether the one roll against all targets may depend on one of them."""
    if _is_aura(ability):
        return False
    return any(
        is_of_other(text) and key not in _WORKED_OUT_FOR_EACH_HIT
        for key, text in ability.expressions
    )


def _spreads(
    held: Held, by: Character, targets: Sequence[Character], *, attacker_matters: bool
) -> bool:
    """Return whether a passive, as it fires for one target, can change something for another."""
    ability = held.ability
    if ability.when == "ally-hit":
        return any(target.side == held.holder.side for target in targets)
    if held.holder is by:
        is_for_target = ability.on == "other" or not ability.reaches_someone
        stays_as_it_is = ability.costs_nothing and not (ability.summon or ability.becomes)
        return ability.when == "failed" or not (is_for_target and stays_as_it_is)
    if not _is_among(held.holder, targets):
        return False  # It fires only after something else has spread to them.
    if ability.summon or ability.becomes:  # Either may bring an aura.
        return True
    if not ability.reaches_someone or ability.on in (None, "self"):
        return False
    return _is_for_a_side(ability) or attacker_matters or bool(ability.gives or ability.cures)


def _changes_the_attacker(ability: NamedEffects) -> bool:
    """Return whether a hit on anyone may leave the attacker changed for the next strike."""
    boosts = bool(ability.boost) and not ability.boost_stands
    gains = ability.heal or ability.release or ability.summon or ability.becomes
    return bool(boosts or gains or ability.on == "self")


def _is_aura(ability: NamedEffects) -> bool:
    return ability.boost_stands and ability.on in ("allies", "opponents")


def _is_for_a_side(ability: NamedEffects) -> bool:
    """Return whether its effects reach a whole side as it is used, which an aura's do not."""
    has_more = bool(ability.heal or ability.deals or ability.gives or ability.cures)
    return ability.on in ("allies", "opponents") and (has_more or not _is_aura(ability))


def _is_among(who: Character, people: Sequence[Character]) -> bool:
    return any(who is other for other in people)
