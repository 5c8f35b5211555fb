"""This game's part of the sentence that describes a skill or an item, and of their forms."""

from collections.abc import Sequence

from msgspec.structs import replace

from aoe_tui.api import Displayable, Occasion, SkillGuide, View, label, message, phraser_for
from aoe_tui.games.aoe.character.kit import PURPOSES, Ability, Item, Skill
from aoe_tui.games.aoe.character.sheet import Actor, Sheet


class AoeSkillGuide(SkillGuide):
    """Words the checks that a skill joins, its modifiers, and its costs in RD and UPs."""

    def occasions(self, ability: Ability) -> Sequence[Occasion]:
        checks = [purpose for purpose in PURPOSES if ability.fits(purpose)]
        if isinstance(ability, Item) and not _is_equipment(ability):
            checks = []
        if len(checks) == len(PURPOSES):
            if ability.mod or ability.extra_rd or not ability.changes_the_hit:
                return [Occasion("check", message("occasion.any"))]
            checks = ["attack"] if ability.power or ability.pierce else ["evade"]
        occasions = []
        for purpose in checks:
            phrase = label("occasion", purpose)
            occasions.append(Occasion("attack" if purpose == "attack" else "check", phrase))
        alone = [timing for timing in ability.for_ if timing not in PURPOSES]
        if len(alone) == 1:
            occasions.append(Occasion("use", label("occasion", alone[0])))
        elif alone or not checks:
            occasions.append(Occasion("use", message("occasion.use")))
        return occasions

    def boost_stands(self, ability: Ability) -> bool:
        if isinstance(ability, Item) and _is_equipment(ability):
            return replace(ability, equipped=True, dormant=None).boost_stands
        return ability.boost_stands

    def clauses(self, view: View[Sheet], ability: Ability) -> Sequence[Displayable]:
        change = phraser_for(view, ability).change
        changes = []
        if ability.mod:
            changes.append(change(message("phrase.total"), ability.mod))
        if ability.extra_rd:
            changes.append(change(label("stat", "rd"), ability.extra_rd))
        clauses = []
        if changes and isinstance(ability, Skill) and ability.support:
            clauses.append(message("clause.supports", changes=changes))
        elif changes:
            clauses.append(message("clause.rolls-with", changes=changes))
        if ability.area:
            clauses.append(message("clause.area"))
        return clauses

    def costs(self, ability: Ability) -> Sequence[Displayable]:
        costs = []
        if isinstance(ability, Skill) and ability.cost:
            costs.append(message("trait.rd", count=ability.cost))
        if ability.up:
            costs.append(message("phrase.up"))
        return costs

    def usual_stat(self, who: Actor) -> str:
        return "attack"


def _is_equipment(item: Item) -> bool:
    """Return whether an item works by being equipped, and not by being used."""
    if item.category == "consumable":
        return False
    joins_checks = bool(item.mod or item.extra_rd or set(item.for_) & set(PURPOSES))
    return item.equipped or item.weapon or item.category == "armour" or joins_checks
