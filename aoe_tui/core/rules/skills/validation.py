"""Refusing a skill or an item that makes no sense, as it is entered."""

from collections.abc import Iterator, Mapping
from copy import deepcopy

from msgspec.structs import replace

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.expression_types import names_dice
from aoe_tui.core.messages import Message, Refusal, label, message, typeable
from aoe_tui.core.model.abilities import Moment, NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules import statuses
from aoe_tui.core.rules.amounts import is_of_damage, unknown_references
from aoe_tui.core.rules.skills.summons import find_entry
from aoe_tui.core.text import fold

MOMENTS_OF: dict[str, tuple[Moment, ...]] = {
    "power": ("hitting",),
    "pierce": ("hitting",),
    "protection": ("hitting", "ally-hit", "hit"),
    "cover": ("ally-hit",),
    "reroll": ("failed",),
}
"""The only moments at which a timed skill can have each of these words."""

WITH_DAMAGE: tuple[Moment, ...] = ("hitting", "ally-hit", "hit", "damaged", "down", "dealt")
"""The moments that have an `{amount}`."""

WITH_OTHER: tuple[Moment, ...] = ("failed", "evaded", *WITH_DAMAGE)


def first_misfit(ability: NamedEffects) -> tuple[str, Message] | None:
    """Return the key of a word that does not go with the others, and why, if there is one."""
    return next(_misfits(ability), None)


def misfit_keys(ability: NamedEffects) -> set[str]:
    """Return the key of every word that does not go with the others."""
    return {key for key, _ in _misfits(ability)}


def _misfits(ability: NamedEffects) -> Iterator[tuple[str, Message]]:
    yield from _timed_misfits(ability) if ability.when else _untimed_misfits(ability)
    yield from _common_misfits(ability)


def _timed_misfits(ability: NamedEffects) -> Iterator[tuple[str, Message]]:
    when = ability.when
    assert when
    for key in ability.untimed_keys:
        yield key, message("misfit.timed", when=_named(when))
    if ability.for_ and when != "failed":
        yield "for", message("misfit.for")
    for key, moments in MOMENTS_OF.items():
        if getattr(ability, key) and when not in moments:
            yield key, message("misfit.moment", moments=[*map(_named, moments)], when=_named(when))
    if ability.on == "other" and when not in WITH_OTHER:
        yield "on", message("misfit.no-other", when=_named(when))
    if ability.summon and when == "fight-end":
        yield "summon", message("misfit.late-summon")


def _named(moment: Moment) -> Message:
    return typeable(moment, label("moment", moment))


def _untimed_misfits(ability: NamedEffects) -> Iterator[tuple[str, Message]]:
    for key in ("cover", "reroll"):
        if getattr(ability, key):
            yield key, message("misfit.needs-moment", when=_named(MOMENTS_OF[key][0]))
    if not ability.joins("attack"):
        is_set = {"power": ability.power, "pierce": ability.pierce, "hits": ability.hits > 1}
        yield from _set_keys(is_set, message("misfit.needs-attack"))
        if ability.protection and not ability.joins("evade"):
            yield "protection", message("misfit.needs-hit")
    if ability.boost_stands and any(map(names_dice, ability.boost.values())):
        yield "boost", message("misfit.standing-dice")
    if ability.passive:
        yield from _always_on_misfits(ability)


def _always_on_misfits(ability: NamedEffects) -> Iterator[tuple[str, Message]]:
    """Yield the words that need a moment, or a check to come with, and have neither."""
    is_set: dict[str, object] = {
        "uses": ability.uses,
        "summon": ability.summon,
        "becomes": ability.becomes,
    }
    if not ability.for_:
        is_set |= {"deals": ability.deals, "release": ability.release}
        if not ability.boost_stands:
            is_set |= {"turns": ability.turns, "on": ability.on}
    yield from _set_keys(is_set, message("misfit.always-on"))


def _set_keys(values: Mapping[str, object], reason: Message) -> Iterator[tuple[str, Message]]:
    return ((key, reason) for key, value in values.items() if value)


def _common_misfits(ability: NamedEffects) -> Iterator[tuple[str, Message]]:
    if ability.turns and not ability.boost:
        yield "turns", message("misfit.needs-boost")
    if ability.per != "session" and ability.uses is None:
        yield "per", message("misfit.needs-uses")
    if ability.on and not ability.reaches_someone:
        yield "on", message("misfit.nothing-received")
    in_a_hit = ability.joins("attack") or ability.joins("evade")
    for key, text in ability.expressions:
        is_before_the_roll = not ability.when and key in ("if", "mod", "extra-rd")
        stands = key == "boost" and ability.boost_stands
        has_damage = ability.when in WITH_DAMAGE or in_a_hit
        if is_of_damage(text) and (is_before_the_roll or stands or not has_damage):
            yield key, message("misfit.no-damage")


def resolve_names(
    ctx: ActionContext, who: Character, ability: NamedEffects, before: NamedEffects | None
) -> None:
    """Spell out the statuses and entries that it names, and refuse whatever names nothing.

    Only what differs from `before` is judged. `force` lets a status, an entry or a reference
    stand that is not there now, as a sheet that is written out may have one.
    """
    old = before or NamedEffects()
    if ability.gives != old.gives:
        gives = ability.gives.items()
        ability.gives = {_status(ctx, "gives", name): count for name, count in gives}
    if ability.cures != old.cures:
        ability.cures = tuple(_status(ctx, "cures", name) for name in ability.cures)
    if ability.summon and ability.summon != old.summon:
        ability.summon = _entry_name(ctx, "summon", ability.summon)
    if ability.becomes and ability.becomes != old.becomes:
        ability.becomes = _entry_name(ctx, "becomes", ability.becomes)
        entry = ctx.entry_called(ability.becomes)
        if entry and not ctx.forced and (reason := unfit_to_become(ctx, who, entry)):
            kind = label("kind", who.kind)
            raise Refusal("misfit.form", name=entry.name, kind=kind, reason=reason)
    for key, text in ability.expressions:
        if (key, text) in old.expressions:
            continue
        for name in unknown_references(ctx, who, text):
            if not _is_given_by_a_skill(ctx, name):
                ctx.refuse_unless_forced("misfit.reference", key=key, value=text, name=name)


def require_fit_for(ctx: ActionContext, who: Character, ability: NamedEffects) -> None:
    """Refuse a skill or an item that changes hands, if it names what its new holder cannot use."""
    judged_already = NamedEffects(gives=ability.gives, cures=ability.cures, summon=ability.summon)
    if ability.becomes and not ctx.entry_called(ability.becomes):
        judged_already.becomes = ability.becomes
    resolve_names(ctx, who, ability, judged_already)


def _status(ctx: ActionContext, key: str, typed: str) -> str:
    """Return the status that is meant. A game with none of its own takes any name."""
    if status := statuses.status_named(ctx, typed):
        return status
    if not ctx.game.statuses or ctx.forced:
        return typed
    try:
        return statuses.find_status(ctx.game.statuses, typed, statuses.defined_names(ctx))
    except Refusal as refusal:
        reason = message("define.unknown", reason=refusal.message)
        raise Refusal("value.bad", key=key, reason=reason) from None


def _entry_name(ctx: ActionContext, key: str, typed: str) -> str:
    """Return the name of the entry that is meant. With `force`, only a whole name finds one."""
    if ctx.forced and not ctx.entry_called(typed):
        return typed
    try:
        return find_entry(ctx, typed).name
    except Refusal as refusal:
        raise Refusal("value.bad", key=key, reason=refusal.message) from None


def unfit_to_become(view: View, who: Character, entry: Character) -> Message | None:
    """Return why the game does not allow an entry's sheet for someone of their kind, if so."""
    form = replace(entry, kind=who.kind, sheet=deepcopy(entry.sheet))
    view.game.transformed(form, deepcopy(who.sheet))
    try:
        view.game.validate(form)
    except Refusal as refusal:
        return refusal.message
    return None


def _is_given_by_a_skill(view: View, status: str) -> bool:
    """Return whether anyone's skill or item gives a status of this name."""
    for who in view.state.everyone:
        for ability in view.abilities_of(who):
            if fold(status) in map(fold, ability.gives):
                return True
    return False
