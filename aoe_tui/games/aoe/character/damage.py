"""Power and protection (3.6, 3.9-1)."""

from collections.abc import Iterable

from aoe_tui.api import Term, cache_by_content, nonzero_terms, sum_terms
from aoe_tui.games.aoe.character.sheet import Ability, Actor, Item, stat
from aoe_tui.games.aoe.character.statuses import Status


def power(who: Actor, weapon: Item | None, abilities: Iterable[Ability]) -> tuple[Term, ...]:
    """A ranged weapon adds no unarmed value. Madness doubles the whole."""
    terms = nonzero_terms(
        Term(stat(who, "attack"), "attack"),
        Term(0 if pierce(weapon) is not None else stat(who, "unarmed"), "unarmed"),
        *([Term(weapon.value, name=weapon.name)] if weapon else []),
        *(Term(ability.power, name=ability.name) for ability in abilities),
    )
    return terms + nonzero_terms(Term(sum_terms(terms) * who.has(Status.MADNESS), "madness"))


def usual_power(who: Actor) -> tuple[Term, ...]:
    """With the equipped weapon and no skill."""
    sheet = who.sheet
    return power(who, sheet.weapon, sheet.constants)


def pierce(weapon: Item | None) -> int | None:
    """A ranged weapon's value also comes off the target's protection."""
    return weapon.value if weapon and weapon.category == "ranged" else None


@cache_by_content
def protection(who: Actor) -> tuple[Term, ...]:
    armour = (
        Term(item.value, name=item.name) for item in who.sheet.worn if item.category == "armour"
    )
    return nonzero_terms(Term(stat(who, "defence"), "defence"), *armour)
