"""Describing a skill's effects in a few words each, for forms and panels."""

from collections.abc import Iterator

from aoe_tui.core.context import View
from aoe_tui.core.messages import Displayable, Message, label, message
from aoe_tui.core.model.abilities import Amount, NamedEffects
from aoe_tui.core.rules import statuses
from aoe_tui.core.rules.skills.phrases import Phraser, stat_name
from aoe_tui.core.rules.skills.sentences import phraser_for


def describe_timing(view: View, ability: NamedEffects) -> Iterator[Displayable]:
    """Yield its moment and its condition, if it has them."""
    if ability.when:
        yield label("moment", ability.when)
    if ability.if_:
        yield message("trait.if", condition=phraser_for(view, ability).condition(ability.if_))


def describe_effects(view: View, ability: NamedEffects) -> Iterator[Displayable]:
    """Yield a short description of each effect."""
    phraser = phraser_for(view, ability)
    yield from _on_the_hit(phraser, ability)
    if ability.heal:
        yield message("trait.heal", amount=_amount(phraser, ability.heal))
    if ability.deals:
        yield message("trait.deals", amount=_amount(phraser, ability.deals))
    for status, count in ability.gives.items():
        yield statuses.counted_label(view, status, count)
    for status in ability.cures:
        yield message("trait.cures", status=statuses.status_label(view, status))
    for stat, amount in ability.boost.items():
        yield phraser.change(stat_name(stat), amount)
    if ability.turns:
        yield message("trait.turns", turns=ability.turns)
    if ability.release:
        yield phraser.change(message("trait.release"), ability.release)
    if ability.on:
        yield message("trait.on", who=label("receivers", ability.on))
    yield from _on_the_holder(ability)


def _on_the_holder(ability: NamedEffects) -> Iterator[Displayable]:
    if ability.summon:
        yield message("trait.summon", entry=ability.summon)
    if ability.becomes:
        yield message("trait.becomes", entry=ability.becomes)


def _on_the_hit(phraser: Phraser, ability: NamedEffects) -> Iterator[Displayable]:
    if ability.power:
        yield phraser.change(message("phrase.power"), ability.power)
    if ability.hits > 1:
        yield message("trait.hits", count=ability.hits)
    if ability.protection:
        yield phraser.change(message("phrase.protection"), ability.protection)
    for flag in ("pierce", "cover", "reroll"):
        if getattr(ability, flag):
            yield label("trait", flag)


def _amount(phraser: Phraser, amount: Amount) -> Displayable:
    worded = phraser.amount(amount)
    return message("trait.worded", amount=worded) if isinstance(worded, Message) else worded
