"""The last check and the growth roll (3.14-9-1, 3.14-9-2)."""

from typing import Literal, get_args

from aoe_tui.api import (
    AMOUNT,
    GROUP,
    TEXT,
    TOTAL,
    WHO,
    ActionContext,
    Argument,
    Check,
    Command,
    Message,
    OddsMeasure,
    Pool,
    Prefill,
    Refusal,
    Result,
    TableRolled,
    Term,
    Verb,
    View,
    fold,
    label,
    message,
    name_choices,
    nonzero_terms,
    require_alive,
    require_attending,
    roll_on,
    run_for_each,
    set_condition,
    typed_total,
)
from aoe_tui.games.aoe.board import board
from aoe_tui.games.aoe.campaign.closing_events import (
    EndingDue,
    ExperienceAwarded,
    GrowthRolled,
    LastCheckMade,
    RampageDue,
    RampageLeftBlank,
    RampageRecorded,
)
from aoe_tui.games.aoe.character.risk import last_check_of
from aoe_tui.games.aoe.character.sheet import LIMIT, Actor, Sheet

Step = Literal["lastcheck", "choose", "grow", "spend"]

POINTS_PER_TIER = 5

EXPERIENCE = Argument("amount", AMOUNT, "slot", required=True, topic="experience")
RESULT = Argument("text", TEXT, "rest", topic="rampage-result")


def next_step(who: Actor) -> Step | None:
    """What the end of the session still asks of them."""
    tonight = who.sheet.tonight
    if who.kind != "pc" or who.gone or who.away or tonight.grown:
        return None
    if tonight.choosing:
        return "choose"
    return "spend" if tonight.growth else "grow" if tonight.last_check else "lastcheck"


def unfinished(view: View[Sheet]) -> list[Message]:
    due = {
        step: [who for who in view.state.roster if next_step(who) == step]
        for step in get_args(Step)
    }
    return [
        message("closing.open", step=label("step", step), who=who)
        for step, who in due.items()
        if who
    ]


def table_for(who: Actor) -> str | None:
    sheet = who.sheet
    return "ending" if sheet.release >= LIMIT else f"rampage-{sheet.tier}" if sheet.tier else None


def at_step(ctx: ActionContext[Sheet], command: Command, step: Step) -> Actor:
    """The PC whom the command names, if this is their next step."""
    who = ctx.who(command[WHO])
    if who.kind != "pc":
        raise Refusal("closing.not-pc", who=who)
    require_alive(who)
    require_attending(who)
    if ctx.state.running:
        ctx.refuse_unless_forced("session.fight-on")
    if (due := next_step(who)) is None:
        raise Refusal("closing.done", who=who)
    if step == "grow" and due == "lastcheck":
        ctx.refuse_unless_forced("closing.order", who=who, step=label("step", due), verb=due)
    elif due != step:
        raise Refusal("closing.order", who=who, step=label("step", due), verb=due)
    return who


def whose_step(step: Step) -> Argument[str]:
    def prefill(view: View[Sheet], command: Command) -> Prefill:
        due = name_choices(who for who in view.state.roster if next_step(who) == step)
        return Prefill(due[0].text if due else None, due)

    return WHO.with_prefill(prefill)


def _last_check(ctx: ActionContext[Sheet], command: Command) -> Result:
    who = at_step(ctx, command, "lastcheck")
    sheet = who.sheet
    sheet.tonight.last_check = roll = ctx.roll(
        Check(last_check_of(who).pools, given=typed_total(command)), who
    )
    if roll.total < 0:
        raise Refusal("value.negative", typed=roll.total, low=0)
    ending = ctx.resolver.reaches(roll, LIMIT - sheet.release)
    sheet.release += roll.total
    ctx.emit(LastCheckMade(who.ref, roll, release=sheet.release, tier=sheet.tier))
    table = table_for(who)
    sheet.tonight.choosing = board(ctx).god_fell
    if not sheet.tonight.choosing:
        face_the_table(ctx, who)
    return {
        "added": roll.total,
        "release": sheet.release,
        "tier": sheet.tier,
        "table": table,
        "ending": ending,
        "text": sheet.tonight.rampage,
        "state": who.condition,
    }


def face_the_table(ctx: ActionContext[Sheet], who: Actor) -> None:
    """Roll the GM's rampage or ending table if they have entered it, and otherwise say which to roll."""
    if (name := table_for(who)) is None:
        return
    japanese = "終焉表" if name == "ending" else f"階梯暴走表{who.sheet.tier}"
    library = ctx.state.library
    if own := next((each for each in library.table_names if fold(each) in (name, japanese)), None):
        table = library.table(own)
        roll, result, who.sheet.tonight.rampage = roll_on(table, ctx.roll)
        ctx.emit(
            TableRolled(title=table.title, dice=roll, result=result, text=who.sheet.tonight.rampage)
        )
    elif name == "ending":
        ctx.emit(EndingDue(who.ref))
    else:
        ctx.emit(RampageDue(who.ref, tier=who.sheet.tier))
    if name == "ending":
        who.sheet.met_ending = True
        set_condition(ctx, who, "lost")


def _award(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Experience is handed out after the last check (3.14-9-1)."""

    def award(who: Actor) -> Result:
        require_alive(who)
        if next_step(who) == "lastcheck":
            ctx.refuse_unless_forced(
                "closing.order", who=who, step=label("step", "lastcheck"), verb="lastcheck"
            )
        who.sheet.exp = AMOUNT.within(who.sheet.exp + command[EXPERIENCE])
        ctx.emit(ExperienceAwarded(who.ref, amount=command[EXPERIENCE], exp=who.sheet.exp))
        return {"exp": who.sheet.exp}

    return run_for_each(ctx, command, award)


def _grow(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Plain dice: no critical and no adaptation."""
    who = at_step(ctx, command, "grow")
    bonus = POINTS_PER_TIER * who.sheet.tier
    roll = ctx.roll(
        Check((Pool(2, 6),), nonzero_terms(Term(bonus, "tier")), given=typed_total(command)), who
    )
    if not 2 <= roll.total - bonus <= 12:
        raise Refusal("value.range", typed=roll.total, low=bonus + 2, high=bonus + 12)
    who.sheet.tonight.growth = roll
    ctx.emit(GrowthRolled(who.ref, roll))
    return {"points": roll.total}


def awaits_result(who: Actor) -> bool:
    """Whether their last check calls for a table whose result is not on record."""
    tonight = who.sheet.tonight
    return (
        bool(tonight.last_check and table_for(who))
        and tonight.rampage is None
        and not tonight.choosing
    )


def _rampage(ctx: ActionContext[Sheet], command: Command) -> None:
    who = ctx.who(command[WHO])
    if not (who.sheet.tonight.last_check and table_for(who)):
        raise Refusal("closing.no-table", who=who)
    who.sheet.tonight.rampage = text = command.get(RESULT, "")
    if text:
        ctx.emit(RampageRecorded(who.ref, text))
    else:
        ctx.emit(RampageLeftBlank(who.ref))


def _asked(view: View[Sheet], command: Command) -> Prefill:
    return Prefill(asks=True)


_BEING_LOST = OddsMeasure(
    lambda ctx, result: {"chance": result["ending"]},
    lambda view, command: [("", command.but(force=True))],
)
VERBS = (
    Verb(
        "lastcheck",
        (whose_step("lastcheck"), TOTAL.with_prefill(_asked)),
        _last_check,
        rolls=True,
        odds_measure=_BEING_LOST,
    ),
    Verb("award", (GROUP, EXPERIENCE), _award),
    Verb("rampage", (WHO, RESULT), _rampage),
    Verb("grow", (whose_step("grow"), TOTAL.with_prefill(_asked)), _grow, rolls=True),
)
