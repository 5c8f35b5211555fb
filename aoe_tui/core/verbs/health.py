"""`damage`, `heal`, `status` and `cure`: the GM's direct changes. None of them uses a turn."""

from collections.abc import Callable

from msgspec.structs import replace

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.game import Game
from aoe_tui.core.grammar import expression_types
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result
from aoe_tui.core.grammar.common import GROUP, prefill_roster, run_for_each
from aoe_tui.core.grammar.value_types import FLAG, NAME, LabelledName, Number
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Refusal, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules import statuses
from aoe_tui.core.rules.amounts import AmountRoller, is_of_other, require_readable
from aoe_tui.core.rules.boosts import scope_of
from aoe_tui.core.rules.health import deal_damage, heal, require_alive
from aoe_tui.core.rules.skills.sentences import status_effect


def _prefill_statuses(view: View, command: Command) -> Prefill:
    names = [*view.game.statuses, *statuses.defined_names(view)]
    return Prefill(choices=_status_choices(view, names))


def _status_choices(view: View, names: list[str]) -> list[Choice]:
    """Return a choice for each status, which says under the form what the status does."""
    return [Choice(status, detail=status_effect(view, status)) for status in names]


def _held_statuses(view: View, command: Command) -> list[str]:
    """Return the statuses of everyone whom the command names, with any repeats."""
    return [status for who in view.sheets(command[GROUP]) for status in who.statuses]


def _prefill_held_statuses(view: View, command: Command) -> Prefill:
    held = sorted(set(_held_statuses(view, command)))
    return Prefill(held[0] if held else None, _status_choices(view, held), focused=True)


POINTS = Argument("amount", expression_types.POINTS, "slot", required=True)
HEALING = Argument("amount", expression_types.POINTS, "slot", required=True, topic="healing")
BY = Argument("by", NAME, prefill=prefill_roster)
STATUS = Argument("status", NAME, "slot", required=True, prefill=_prefill_statuses)
TURNS = Argument("turns", Number(1, statuses.MAX_TURNS), "slot")
CUSTOM = Argument("custom", FLAG)


def with_status_labels(game: Game, verb: Verb) -> Verb:
    """Return a verb whose status, if it takes one, is shown and typed by the game's labels."""
    labelled = LabelledName(tuple(game.statuses), "status")
    arguments = [
        replace(argument, value_type=labelled)
        if argument.key == STATUS.key and argument.value_type is NAME
        else argument
        for argument in verb.arguments
    ]
    return replace(verb, arguments=tuple(arguments))


def _amount_for(
    ctx: ActionContext, command: Command, by: Character | None = None
) -> Callable[[Character], int]:
    """Return what gives the command's amount for each one named. One roll serves them all.

    Its references are to the one named, and its other is whoever deals it.
    """
    amount = command[POINTS]
    roller = AmountRoller(ctx)

    def amount_for(who: Character) -> int:
        if isinstance(amount, int):
            return amount
        require_readable(ctx, who, amount)
        if by is None and is_of_other(amount):
            raise Refusal("expression.no-other", typed=amount)
        return max(0, roller.value_for_one(amount, scope_of(who, by)))

    return amount_for


def _damage(ctx: ActionContext, command: Command) -> Result:
    by = ctx.who(command[BY]) if BY in command else None
    amount_for = _amount_for(ctx, command, by)
    for who in ctx.find_group(command[GROUP]):
        require_alive(who)

    def damage_one(who: Character) -> Result:
        if not who.gone:  # What the damage to an earlier one set off may have killed them.
            deal_damage(ctx, who, amount_for(who), by)
        return {"hp": who.hp}

    return run_for_each(ctx, command, damage_one)


def _heal(ctx: ActionContext, command: Command) -> Result:
    amount_for = _amount_for(ctx, command)

    def heal_one(who: Character) -> Result:
        if who.up and who.hp >= who.max_hp:
            ctx.warn(message("warning.unhurt", who=who))
        heal(ctx, who, amount_for(who))
        return {"hp": who.hp}

    return run_for_each(ctx, command, heal_one)


def status_to_give(view: View, who: Character, command: Command) -> str:
    """Return the status that a `status` command names: the game's, a defined one, or a held one.

    With `custom`, only a whole name matches, and any other name makes a new status.
    """
    typed = command[STATUS]
    if command.get(CUSTOM):
        return statuses.status_named(view, typed, who.statuses) or typed
    try:
        others = [*statuses.defined_names(view), *who.statuses]
        return statuses.find_status(view.game.statuses, typed, others)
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
    others = [*_held_statuses(view, command), *statuses.defined_names(view)]
    return statuses.find_status(view.game.statuses, command[STATUS], others)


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
    Verb("heal", (GROUP, HEALING), _heal),
    GIVE_STATUS,
    CURE_STATUS,
)
