"""Wording a roll for the log: on one line, with a star on each face that was typed in."""

from collections.abc import Sequence

from aoe_tui.core.dice.arithmetic import Dice, dice_in
from aoe_tui.core.dice.bcdice.budget import Group
from aoe_tui.core.dice.bcdice.commands import (
    Calculation,
    DiceCommand,
    Exploding,
    Pick,
    Request,
    Reroll,
    Separate,
    Sum,
    Tally,
)
from aoe_tui.core.dice.bcdice.echo import echo, format_comparison, format_dice, format_expression
from aoe_tui.core.dice.bcdice.text import format_tally
from aoe_tui.core.dice.bcdice.throw import Run
from aoe_tui.core.messages import Message, label, message


def describe_roll(request: Request, runs: Sequence[Run]) -> Message:
    """Word every run with its faces and its result, and then the comment."""
    described = [_describe_run(request.command, run) for run in runs]
    if request.comment:
        return message("bcdice.commented", runs=described, comment=request.comment)
    return message("bcdice.runs", runs=described)


def describe_outcomes(request: Request, runs: Sequence[Run]) -> list[Message]:
    """Word only the total and the verdict of each run, which is what players see of a foe's roll.

    A calculation throws no dice and has no outcome, as its value could be any number on a sheet.
    """
    return [
        _outcome(request.command, run.total, run.success)
        for run in runs
        if run.total is not None and run.groups
    ]


def _outcome(command: DiceCommand, total: int, success: bool | None = None) -> Message:
    """Word a total: as a count of successes, alone, or with its verdict."""
    if isinstance(command, Separate | Reroll | Exploding) and command.comparison:
        return message("bcdice.hits", count=total)
    if success is None:
        return message("bcdice.total", total=total)
    return message("bcdice.verdict", total=total, outcome=_verdict(success))


def _verdict(success: bool) -> Message:
    return label("outcome", "success" if success else "failure")


def _describe_run(command: DiceCommand, run: Run) -> Message:
    working = _working(command, run)
    if isinstance(command, Pick):
        return message("bcdice.result", working=working, result=run.picks)
    if isinstance(command, Tally):
        return message("bcdice.result", working=working, result=format_tally(command, run))
    if run.total is None:
        return message("bcdice.working", working=working)
    if isinstance(command, Exploding) and not command.comparison:
        return message("bcdice.exploded", working=working, total=run.total, highest=run.highest)
    if isinstance(command, Sum) and run.success is not None:
        return message(
            "bcdice.judged",
            working=working,
            total=run.total,
            target=format_comparison(command.comparison),
            outcome=_verdict(run.success),
        )
    return message("bcdice.result", working=working, result=_outcome(command, run.total))


def _working(command: DiceCommand, run: Run) -> str:
    """Write a command with the faces that it threw."""
    match command:
        case Sum():
            return _sum_working(command, run)
        case Calculation():
            return echo(command)
        case Reroll():
            faces = " + ".join(_format_faces(group) for group in run.groups)
        case Exploding():
            faces = ",".join(_format_faces(group, "+") for group in run.groups)
        case _:
            faces = _format_faces(run.faces)
    return f"{echo(command)} [{faces}]"


def _sum_working(command: Sum, run: Run) -> str:
    """Write a sum with the faces after each roll in it, such as `2D6[3,4]+1`."""
    groups = dict(zip(dice_in(command.expression), run.groups, strict=True))

    def with_faces(dice: Dice) -> str:
        return f"{format_dice(dice)}[{_format_faces(groups[dice])}]"

    return format_expression(command.expression, with_faces)


def _format_faces(group: Group, separator: str = ",") -> str:
    return separator.join(f"{face.value}*" if face.typed else str(face.value) for face in group)
