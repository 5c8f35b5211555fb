"""The effects that draw on the bestiary: `summon` and `becomes`."""

from collections.abc import Iterator

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.health import HpChanged
from aoe_tui.core.events.skills import SkillMisfired, Transformed
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Displayable, Refusal, message
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.copies import bring_in, copy_of, roll_hp
from aoe_tui.core.rules.fight import course


def find_entry(view: View, name: str) -> Character:
    """Return the bestiary entry with this name or a unique prefix of it, or refuse."""
    loaded = view.state.characters
    named = [
        (known_as, number)
        for known_as, number in view.names_in_order()
        if number not in loaded or loaded[number].template
    ]
    return view.state.characters[find(name, named, "entry")]


def _require_entry(view: View, name: str) -> Character:
    entry = view.entry_called(name)
    if entry is None:
        raise Refusal("timed.no-entry", name=name)
    return entry


def summon(ctx: ActionContext, holder: Character, name: str, skill: str) -> None:
    """Have a copy of an entry join the fight on the holder's side, until the fight ends."""
    try:
        fight = course.require_fight(ctx)
        [copy] = bring_in(ctx, _require_entry(ctx, name), 1)
    except Refusal as refusal:
        ctx.emit(SkillMisfired(holder.ref, skill, refusal.message))
        return
    if copy.side != holder.side:
        copy.kind = "ally" if holder.side == "party" else "enemy"
    fight.summoned.append(copy.id)
    course.join(ctx, copy)


def transform(ctx: ActionContext, who: Character, name: str, skill: str) -> None:
    """Give someone an entry's sheet, at its full HP and with no statuses or boosts."""
    try:
        entry = _require_entry(ctx, name)
    except Refusal as refusal:
        ctx.emit(SkillMisfired(who.ref, skill, refusal.message))
        return
    form = copy_of(ctx, entry)
    former_sheet = who.sheet
    who.sheet = form.sheet
    who.max_hp = form.max_hp
    who.hp = form.max_hp
    who.statuses = {}
    who.status_uses = {}
    who.inflicted = ()
    who.boosts = []
    who.extras = who.extras | form.extras
    who.palette = form.palette or who.palette
    who.known_as = entry.known_as or entry.name
    ctx.game.transformed(who, former_sheet)
    ctx.skills_changed()
    ctx.emit(Transformed(who.ref, entry.name))
    roll_hp(ctx, who, entry)
    ctx.emit(HpChanged(who.ref, hp=who.hp, most=who.max_hp))


# Keeping skills pointed at their entries.


def follow_entry(view: View, former_name: str, name: str) -> None:
    """Let the skills that name an entry follow it to its new name."""
    for ability in all_abilities(view):
        if ability.summon == former_name:
            ability.summon = name
        if ability.becomes == former_name:
            ability.becomes = name


def require_unneeded(ctx: ActionContext, name: str) -> None:
    """Refuse, unless forced, to be without an entry that a skill names."""
    for owner, ability in _usable_abilities(ctx):
        if name in (ability.summon, ability.becomes):
            ctx.refuse_unless_forced("timed.entry-needed", who=owner, skill=ability.name, name=name)
            return


def all_abilities(view: View) -> Iterator[NamedEffects]:
    """Yield every skill, item and defined status, the bestiary's and those of the dead too."""
    for who in view.state.everyone:
        for collection in view.game.collections:
            yield from collection.of(who)
    yield from view.state.definitions


def _usable_abilities(view: View) -> Iterator[tuple[Displayable, NamedEffects]]:
    """Yield every skill, item and defined status, with whose it is. The dead have no use of any."""
    for who in view.state.everyone:
        for held in view.held_by(who):
            if not (held.is_status or who.gone):
                yield who.ref, held.ability
    for definition in view.state.definitions:
        yield message("define.owner"), definition
