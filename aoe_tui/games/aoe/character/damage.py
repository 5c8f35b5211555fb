"""Power and protection, the two sums whose difference is an attack's damage (3.6, 3.9-1)."""

from collections.abc import Iterable

from aoe_tui.api import Term, fixed, nonzero_terms, sum_terms
from aoe_tui.games.aoe.character.kit import Ability, Item
from aoe_tui.games.aoe.character.sheet import Actor, stat
from aoe_tui.games.aoe.character.statuses import Status


def power(who: Actor, weapon: Item | None, abilities: Iterable[Ability]) -> tuple[Term, ...]:
    """Return the terms of an attack's power with this weapon and these skills and items.

    A ranged weapon adds no unarmed value. Madness doubles the whole (3.10). `who` is `boosted`.
    An amount that is worked out on a hit is left out.
    """
    terms = [Term(stat(who, "attack"), "attack")]
    if weapon is None or weapon.category != "ranged":
        terms.append(Term(stat(who, "unarmed"), "unarmed"))
    if weapon:
        terms.append(Term(fixed(weapon.value), name=weapon.name))
    terms += [Term(fixed(ability.power), name=ability.name) for ability in abilities]
    if who.has(Status.MADNESS):
        terms.append(Term(sum_terms(terms), "madness"))
    return nonzero_terms(*terms)


def pierce(weapon: Item | None) -> int | None:
    """Return what a ranged weapon takes off the target's protection, or None for any other."""
    if weapon and weapon.category == "ranged":
        return fixed(weapon.value)
    return None


def protection(who: Actor) -> tuple[Term, ...]:
    """Return the terms of their protection: defence, and each piece of equipped armour."""
    terms = [Term(stat(who, "defence"), "defence")]
    for item in who.sheet.equipped_items:
        if item.category == "armour":
            terms.append(Term(fixed(item.value), name=item.name))
    return nonzero_terms(*terms)
