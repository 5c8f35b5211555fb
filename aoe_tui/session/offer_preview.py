"""Saying what has just happened at an offer, and what taking each would change and cost.

Nothing here knows what a skill does. Each answer is tried, and compared with declining.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace  # noqa: TID251
from typing import NamedTuple

from aoe_tui.core.context import View
from aoe_tui.core.events import actions, fight, health, skills
from aoe_tui.core.events.base import Event
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Displayable, Message, Refusal, label, message
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.offer import Offer
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.offers import DECLINE, offered_ability, react_to, require_offer
from aoe_tui.odds.queries import describe_odds
from aoe_tui.session.offer_trials import Trial, Trials, try_answer

_NO_TRIAL = Trial([])
_NOT_QUOTED = (
    # These are summed up for each character.
    actions.AttackHit,
    health.ConditionChanged,
    health.Damaged,
    health.DamagedBy,
    health.Healed,
    health.HpChanged,
    skills.HitCovered,
    # These change nothing that would sway the choice.
    actions.AbilityTextRead,
    fight.InitiativeRolled,
    fight.MarkLeft,
    health.StartingHp,
    health.StatusesCleared,
    skills.AmountRolled,
    skills.OfferDeclined,
    skills.SkillFired,
    skills.SkillSettled,
)


class OfferPreview(NamedTuple):
    """One offer, as the GM weighs it."""

    holder: Character
    ability: NamedEffects
    command: Command
    """The `react` that takes it."""
    changes: list[Message | Event]
    """A sentence for each way in which taking it differs from declining."""
    costs: list[Displayable]


class StopPreview(NamedTuple):
    """The offers at which an action has stopped, and what led to them."""

    title: Message
    offers: list[OfferPreview]


def preview_offers(view: View, stored: Json) -> StopPreview:
    """Describe the offers that wait. `stored` is the view's state as it is saved."""
    offers = require_offer(view).offers
    try:
        declined = try_answer(view.game, stored, Command(DECLINE.name))
    except Refusal:  # The GM is told why on declining. Taking an offer may still work.
        declined = Trials(_NO_TRIAL, _NO_TRIAL, _NO_TRIAL)
    previews = [_preview(view, stored, offer, declined) for offer in offers]
    return StopPreview(_title(view, offers[0], declined), previews)


def describe_chance(game: Game, stored: Json, answer: Command) -> list[Message]:
    """Word the exact odds of the stopped action after an answer, if it has any. It can be slow."""
    from aoe_tui.odds.answers import all_odds_of_answer  # An offer need not wait for this import.

    try:
        verb, (odds, *_) = all_odds_of_answer(game, stored, answer)
    except Refusal:
        return []
    if odds.chance is None:
        return []
    description = describe_odds(verb, replace(odds, name=""))
    return [message("change.odds", verb=Message(f"verb.{verb}.label"), odds=description)]


def _preview(view: View, stored: Json, offer: Offer, declined: Trials) -> OfferPreview:
    holder = view.state.characters[offer.holder]
    ability = offered_ability(view, offer)
    command = react_to(view, offer)
    costs = list(_costs(view, holder, ability))
    try:
        taken = try_answer(view.game, stored, command)
    except Refusal as refusal:
        return OfferPreview(holder, ability, command, [refusal.message], costs)
    costs += _points_spent(taken.mean)
    if ability.reroll:
        return OfferPreview(holder, ability, command, _at_stake(holder, declined), costs)
    return OfferPreview(holder, ability, command, _changes(view, taken, declined), costs)


# What has just happened.


def _title(view: View, offer: Offer, declined: Trials) -> Message:
    characters = view.state.characters
    about = characters.get(offer.about) if offer.about is not None else None
    other = characters.get(offer.other) if offer.other is not None else None
    moment = offer.moment
    if moment == "round-start" and view.state.fight:
        return message("stop.round-start", round=view.state.fight.round)
    if moment in ("fight-start", "fight-end"):
        return label("stop", moment)
    if about is None:
        return message("stop.a-turn")
    if moment in ("turn-start", "foe-turn-start"):
        return message("stop.turn-start", who=about)
    if other is None:
        return message(f"stop.alone.{moment}", who=about, amount=offer.amount)
    if moment == "hitting":
        return _hit_title(about, other, offer.amount, declined)
    if moment in ("ally-hit", "hit"):
        return _hit_title(other, about, offer.amount, declined)
    return message(f"stop.with.{moment}", who=about, other=other, amount=offer.amount)


def _hit_title(by: Character, target: Character, so_far: int, declined: Trials) -> Message:
    """Say what a hit deals if nobody reacts. Passive skills may have yet to change its sum."""
    damages = []
    for trial in declined:
        hits = [event.damage for event in trial.events if isinstance(event, actions.AttackHit)]
        damages.append(hits[0] if hits else so_far)
    amount: Displayable = damages[0]
    if min(damages) != max(damages):
        amount = message("stop.range", low=min(damages), high=max(damages))
    hit = message("stop.hit", by=by, who=target, amount=amount)
    if fall := declined.fall_of(target.id):
        return message(f"stop.fall.{fall}", hit=hit, who=target)
    return hit


# What taking an offer would change.


def _at_stake(who: Character, declined: Trials) -> list[Message | Event]:
    """Say what a failure costs its roller as it stands. A reroll has only odds."""
    said: list[Message | Event] = [skills.Rerolled(who.ref)]
    if damage := declined.mean.damage[who.id]:
        said.append(message("change.at-stake", amount=damage, hp=_hp(who, declined.mean)))
    return said


def _changes(view: View, taken: Trials, declined: Trials) -> list[Message | Event]:
    """Compare two answers. If dice decide any of it, name them, and give the average case."""
    low, mean, high = (
        list(_differences(view, *trials)) for trials in zip(taken, declined, strict=True)
    )
    changes = mean
    if low != mean or high != mean:
        dice = taken.mean.dice or declined.mean.dice
        changes = [message("change.on-average", dice=dice), *mean]
    for who in view.state.roster:
        fall = taken.fall_of(who.id)
        fall_if_declined = declined.fall_of(who.id)
        if fall and fall == fall_if_declined and changes:
            if taken.mean.damage[who.id] != declined.mean.damage[who.id]:
                changes.append(message(f"change.still-falls.{fall}", who=who))
        elif fall != fall_if_declined:
            changes.append(message(f"change.falls.{fall or 'no'}", who=who))
    return changes or [message("change.nothing")]


def _differences(view: View, taken: Trial, declined: Trial) -> Iterator[Message | Event]:
    covers = [event for event in taken.events if isinstance(event, skills.HitCovered)]
    covers = [cover for cover in covers if cover not in declined.events]
    covered = [cover.target.id for cover in covers]
    coverers = [cover.who.id for cover in covers]
    for who in view.state.roster:
        if who.id in coverers:
            damage = taken.damage[who.id]
            yield message("change.covers", who=who, amount=damage, hp=_hp(who, taken))
        elif who.id not in covered:
            yield from _hp_differences(who, taken, declined)
    for event in taken.events:
        if not (isinstance(event, _NOT_QUOTED) or event.is_cost or event in declined.events):
            yield event
    for event in declined.events:
        is_avoided = event not in taken.events
        if is_avoided and isinstance(event, health.StatusGiven) and event.who.id not in covered:
            status = message("count.name", status=event.status)
            yield message("change.spared", who=event.who, status=status)


def _hp_differences(who: Character, taken: Trial, declined: Trial) -> Iterator[Message]:
    hp = _hp(who, taken)
    damage = taken.damage[who.id]
    otherwise = declined.damage[who.id]
    healing = taken.healing[who.id]
    if damage != otherwise and otherwise:
        yield message("change.takes-instead", who=who, amount=damage, otherwise=otherwise, hp=hp)
    elif damage != otherwise:
        yield message("change.takes", who=who, amount=damage, hp=hp)
    if healing != declined.healing[who.id]:
        yield message("change.heals", who=who, amount=healing, hp=hp)
    elif damage == otherwise and hp != _hp(who, declined):
        yield message("change.hp", who=who, hp=hp)


def _hp(who: Character, trial: Trial) -> str:
    """Return the HP that someone is left with, as in `9/16`."""
    if event := trial.hp.get(who.id):
        return f"{event.hp}/{event.most}"
    return f"{who.hp}/{who.max_hp}"


# What it would cost.


def _costs(view: View, holder: Character, ability: NamedEffects) -> Iterator[Displayable]:
    if ability.uses is not None:
        yield message(f"price.uses.{ability.per}", left=ability.uses_left or 0)
    used = copy(ability)
    used.use_up()
    if used != ability:
        yield message("price.item", count=getattr(ability, "count", 1))
    yield from view.game.panels.costs(view, holder, ability)


def _points_spent(trial: Trial) -> Iterator[Displayable]:
    """Yield the points, such as MP, that are paid as the skill fires."""
    for event in trial.events[1:]:
        if not event.is_cost:
            return
        if isinstance(event, actions.PointsSpent):
            has = event.left + event.amount
            yield message("price.points", amount=event.amount, pool=event.pool, has=has)
