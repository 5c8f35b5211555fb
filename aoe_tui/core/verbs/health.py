"""`damage`, `heal`, `status` and `cure`: the GM's direct changes. None of them uses a turn."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.health import Damaged, DamagedBy
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result, Verb
from aoe_tui.core.grammar.common import GROUP, prefill_roster, run_for_each
from aoe_tui.core.grammar.value_types import AMOUNT, FLAG, NAME, Number
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules import statuses
from aoe_tui.core.rules.health import heal, lose_hp, require_alive
from aoe_tui.core.text import fold


def _prefill_statuses(view: View, command: Command) -> Prefill:
    choices = [Choice(status, label("effect", status)) for status in view.game.statuses]
    return Prefill(choices=choices)


def _held_statuses(view: View, command: Command) -> list[str]:
    """Return the statuses of everyone whom the command names, with any repeats."""
    return [status for who in view.sheets(command[GROUP]) for status in who.statuses]


def _prefill_held_statuses(view: View, command: Command) -> Prefill:
    held = sorted(set(_held_statuses(view, command)))
    return Prefill(held[0] if held else None, [Choice(status) for status in held], focused=True)


POINTS = Argument("amount", AMOUNT, "slot", required=True)
BY = Argument("by", NAME, prefill=prefill_roster)
STATUS = Argument("status", NAME, "slot", required=True, prefill=_prefill_statuses)
TURNS = Argument("turns", Number(1, statuses.MAX_TURNS), "slot")
CUSTOM = Argument("custom", FLAG)


def _damage(ctx: ActionContext, command: Command) -> Result:
    by = ctx.who(command[BY]) if BY in command else None

    def damage_one(who: Character) -> Result:
        require_alive(who)
        amount = command[POINTS]
        if by:
            ctx.emit(DamagedBy(who.ref, amount=amount, by=by.ref))
        else:
            ctx.emit(Damaged(who.ref, amount=amount))
        lose_hp(ctx, who, amount, by=by)
        return {"hp": who.hp}

    return run_for_each(ctx, command, damage_one)


def _heal(ctx: ActionContext, command: Command) -> Result:
    def heal_one(who: Character) -> Result:
        heal(ctx, who, command[POINTS])
        return {"hp": who.hp}

    return run_for_each(ctx, command, heal_one)


def status_to_give(view: View, who: Character, command: Command) -> str:
    """Return the status that a `status` command names: one of the game's, or one that they have.

    With `custom`, only a whole name matches, and any other name makes a new status.
    """
    typed = command[STATUS]
    if command.get(CUSTOM):
        known = {fold(status): status for status in (*who.statuses, *view.game.statuses)}
        known |= {rule.japanese: status for status, rule in view.game.statuses.items()}
        return known.get(fold(typed), typed)
    try:
        return statuses.find_status(view.game.statuses, typed, who.statuses)
    except Refusal as refusal:
        raise Refusal("condition.unknown", reason=refusal.message) from None


def give_status(ctx: ActionContext, command: Command) -> Result:
    """Give a status to each character or bestiary entry that is named."""

    def give_one(who: Character) -> None:
        require_alive(who)
        statuses.give(ctx, who, status_to_give(ctx, who, command), command.get(TURNS))

    return run_for_each(ctx, command, give_one, bestiary=True)


def status_to_cure(view: View, command: Command) -> str:
    """Return the status that a `cure` command names: one of the game's, or one that they have."""
    held = _held_statuses(view, command)
    return statuses.find_status(view.game.statuses, command[STATUS], held)


def cure_status(ctx: ActionContext, command: Command) -> Result:
    """End a status for those named who have it. Refuse if none of them does."""
    status = status_to_cure(ctx, command)
    group = ctx.sheets(command[GROUP])
    if not any(who.has(status) for who in group):
        raise Refusal("condition.not-held", who=group, status=statuses.status_label(ctx, status))

    def cure_one(who: Character) -> Result:
        if who.has(status):
            statuses.end(ctx, who, status)
        return {"hp": who.hp}

    return run_for_each(ctx, command, cure_one, bestiary=True)


GIVE_STATUS = Verb("status", (GROUP, STATUS, TURNS, CUSTOM), give_status)
CURE_STATUS = Verb("cure", (GROUP, STATUS.with_prefill(_prefill_held_statuses)), cure_status)
VERBS = (
    Verb("damage", (GROUP, POINTS, BY), _damage),
    Verb("heal", (GROUP, POINTS), _heal),
    GIVE_STATUS,
    CURE_STATUS,
)
