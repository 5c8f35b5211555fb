"""The GM's direct hand on HP and statuses. None of it uses a turn."""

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
    choices = [Choice(name, label("effect", name)) for name in view.game.statuses]
    return Prefill(choices=choices)


def _prefill_held(view: View, command: Command) -> Prefill:
    held = sorted({status for who in view.sheets(command[GROUP]) for status in who.statuses})
    return Prefill(next(iter(held), None), [Choice(status) for status in held], asks=True)


POINTS = Argument("amount", AMOUNT, "slot", required=True)
BY = Argument("by", NAME, prefill=prefill_roster)
STATUS = Argument("status", NAME, "slot", required=True, prefill=_prefill_statuses)
TURNS = Argument("turns", Number(1, 1000), "slot")
CUSTOM = Argument("custom", FLAG)


def _damage(ctx: ActionContext, command: Command) -> Result:
    by = ctx.who(command[BY]) if BY in command else None

    def damage(who: Character) -> Result:
        require_alive(who)
        if by:
            ctx.emit(DamagedBy(who.ref, amount=command[POINTS], by=by.ref))
        else:
            ctx.emit(Damaged(who.ref, amount=command[POINTS]))
        lose_hp(ctx, who, command[POINTS], by=by)
        return {"hp": who.hp}

    return run_for_each(ctx, command, damage)


def _heal(ctx: ActionContext, command: Command) -> Result:
    def mend(who: Character) -> Result:
        heal(ctx, who, command[POINTS])
        return {"hp": who.hp}

    return run_for_each(ctx, command, mend)


def status_to_give(view: View, who: Character, command: Command) -> str:
    typed = command[STATUS]
    if command.get(CUSTOM):
        known = {fold(name): name for name in (*who.statuses, *view.game.statuses)}
        known |= {rule.japanese: name for name, rule in view.game.statuses.items()}
        return known.get(fold(typed), typed)
    try:
        return statuses.find_status(view.game.statuses, typed, who.statuses)
    except Refusal as refusal:
        raise Refusal("condition.unknown", reason=refusal.message) from None


def give_status(ctx: ActionContext, command: Command) -> Result:
    def give(who: Character) -> None:
        require_alive(who)
        statuses.give(ctx, who, status_to_give(ctx, who, command), command.get(TURNS))

    return run_for_each(ctx, command, give, bestiary=True)


def status_to_cure(view: View, command: Command) -> str:
    held = [status for who in view.sheets(command[GROUP]) for status in who.statuses]
    return statuses.find_status(view.game.statuses, command[STATUS], held)


def cure_status(ctx: ActionContext, command: Command) -> Result:
    """In a group, those who do not have the status are passed over."""
    status, group = status_to_cure(ctx, command), ctx.sheets(command[GROUP])
    if not any(who.has(status) for who in group):
        raise Refusal("condition.not-held", who=group, status=statuses.status_label(ctx, status))

    def cure(who: Character) -> Result:
        if who.has(status):
            statuses.end(ctx, who, status)
        return {"hp": who.hp}

    return run_for_each(ctx, command, cure, bestiary=True)


GIVE = Verb("status", (GROUP, STATUS, TURNS, CUSTOM), give_status)
CURE = Verb("cure", (GROUP, STATUS.with_prefill(_prefill_held)), cure_status)
VERBS = (
    Verb("damage", (GROUP, POINTS, BY), _damage),
    Verb("heal", (GROUP, POINTS), _heal),
    GIVE,
    CURE,
)
