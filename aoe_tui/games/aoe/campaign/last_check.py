"""The last check, the table that it calls for, and the experience that follows (3.14-9-1)."""

from aoe_tui.api import (
    AMOUNT,
    GROUP,
    TEXT,
    WHO,
    ActionContext,
    Argument,
    Check,
    Command,
    OddsMeasure,
    Refusal,
    Result,
    SeatRule,
    TableRolled,
    Verb,
    View,
    fold,
    require_alive,
    roll_on,
    run_for_each,
    set_condition,
    typed_total,
)
from aoe_tui.games.aoe.board import board
from aoe_tui.games.aoe.campaign.closing_events import (
    EndingDue,
    ExperienceAwarded,
    LastCheckMade,
    RampageDue,
    RampageLeftBlank,
    RampageRecorded,
)
from aoe_tui.games.aoe.campaign.closing_steps import (
    ASKED_TOTAL,
    next_step,
    refuse_skipping_last_check,
    require_at_step,
    require_closing,
    who_at_step,
)
from aoe_tui.games.aoe.character.risk import last_check_of
from aoe_tui.games.aoe.character.sheet import RELEASE_LIMIT, Actor, Sheet

ENDING_TABLE = "ending"

EXPERIENCE = Argument("amount", AMOUNT, "slot", required=True, topic="experience")
TABLE_RESULT = Argument("text", TEXT, "rest", topic="rampage-result")


def table_due(who: Actor) -> str | None:
    """Return the name of the table that their release total calls for, or None at tier 0."""
    sheet = who.sheet
    if sheet.release >= RELEASE_LIMIT:
        return ENDING_TABLE
    if sheet.tier:
        return f"rampage-{sheet.tier}"
    return None


def awaits_table_result(who: Actor) -> bool:
    """Return whether their last check calls for a table whose result is not on record."""
    tonight = who.sheet.tonight
    return _last_check_calls_for_table(who) and tonight.rampage is None and not tonight.choosing


def _last_check_calls_for_table(who: Actor) -> bool:
    return who.sheet.tonight.last_check is not None and table_due(who) is not None


def _make_last_check(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Roll a PC's last check into their release total, and resolve the table that it calls for.

    After a god's fall, the table waits for their final choice (3.14-12).
    """
    who = ctx.who(command[WHO])
    require_at_step(ctx, who, "lastcheck")
    sheet = who.sheet
    roll = ctx.roll(Check(last_check_of(who).pools, given=typed_total(command)), who)
    added = ctx.resolver.nominal_total(roll)  # The odds ask only whether it reaches the limit.
    if added < 0:
        raise Refusal("value.negative", typed=roll.total, low=0)
    reaches_limit = ctx.resolver.reaches(roll, RELEASE_LIMIT - sheet.release)
    sheet.tonight.last_check = roll
    sheet.release += added
    ctx.emit(LastCheckMade(who.ref, roll, release=sheet.release, tier=sheet.tier))
    sheet.tonight.choosing = board(ctx).god_fell
    if not sheet.tonight.choosing:
        resolve_table(ctx, who)
    return {
        "added": roll.total,
        "release": sheet.release,
        "tier": sheet.tier,
        "table": table_due(who),
        "ending": reaches_limit,
        "text": sheet.tonight.rampage,
        "state": who.condition,
    }


def resolve_table(ctx: ActionContext[Sheet], who: Actor) -> None:
    """Roll the rampage or ending table that is due. The ending table loses the PC.

    The tables are the GM's own data. If this one has not been entered, say which to roll.
    """
    name = table_due(who)
    if name is None:
        return
    sheet = who.sheet
    if entered_name := _entered_table_name(ctx, name, sheet.tier):
        table = ctx.state.library.table(entered_name)
        roll, result, text = roll_on(table, ctx.roll)
        sheet.tonight.rampage = text
        ctx.emit(TableRolled(title=table.title, dice=roll, result=result, text=text))
    elif name == ENDING_TABLE:
        ctx.emit(EndingDue(who.ref))
    else:
        ctx.emit(RampageDue(who.ref, tier=sheet.tier))
    if name == ENDING_TABLE:
        sheet.met_ending = True
        set_condition(ctx, who, "lost")


def _entered_table_name(view: View[Sheet], name: str, tier: int) -> str | None:
    """Return the name under which the GM entered a table, in English or Japanese, if they have."""
    japanese_name = "終焉表" if name == ENDING_TABLE else f"階梯暴走表{tier}"
    for entered_name in view.state.library.table_names:
        if fold(entered_name) in (name, japanese_name):
            return entered_name
    return None


def _record_table_result(ctx: ActionContext[Sheet], command: Command) -> None:
    """Record what the rampage or ending table said. With no text, the result is left blank."""
    who = ctx.who(command[WHO])
    if not _last_check_calls_for_table(who):
        raise Refusal("closing.no-table", who=who)
    text = command.get(TABLE_RESULT, "")
    who.sheet.tonight.rampage = text
    if text:
        ctx.emit(RampageRecorded(who.ref, text))
    else:
        ctx.emit(RampageLeftBlank(who.ref))


def _award_experience(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Give everyone named experience, which is handed out after the last check."""

    def award(who: Actor) -> Result:
        require_alive(who)
        if next_step(who) == "lastcheck":
            refuse_skipping_last_check(ctx, who)
        amount = command[EXPERIENCE]
        who.sheet.exp = AMOUNT.require_in_range(who.sheet.exp + amount)
        ctx.emit(ExperienceAwarded(who.ref, amount=amount, exp=who.sheet.exp))
        return {"exp": who.sheet.exp}

    return run_for_each(ctx, command, award)


# The command is forced, so that the GM can ask for these odds in the middle of a fight.
_ODDS_OF_BEING_LOST = OddsMeasure(
    measure=lambda ctx, result: {"chance": result["ending"]},
    parts=lambda view, command: [("", command.with_values(force=True))],
)

VERBS = (
    Verb(
        "lastcheck",
        (who_at_step("lastcheck"), ASKED_TOTAL),
        _make_last_check,
        rolls=True,
        odds_measure=_ODDS_OF_BEING_LOST,
        seat=SeatRule(require_closing, odds="chance"),
    ),
    Verb("award", (GROUP, EXPERIENCE), _award_experience),
    Verb("rampage", (WHO, TABLE_RESULT), _record_table_result),
)
