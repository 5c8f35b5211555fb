"""A roll as the log tells it: on one line, with a star on each face that was rolled at the table."""

from collections.abc import Sequence

from aoe_tui.core.dice.bcdice.arithmetic import dice_in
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
from aoe_tui.core.dice.bcdice.echo import compared, echo, notation, written
from aoe_tui.core.dice.bcdice.text import tallied
from aoe_tui.core.dice.bcdice.throw import Run
from aoe_tui.core.messages import Message, label, message


def in_full(request: Request, runs: Sequence[Run]) -> Message:
    told = [_run(request.command, run) for run in runs]
    if request.comment:
        return message("bcdice.commented", runs=told, comment=request.comment)
    return message("bcdice.runs", runs=told)


def outcomes(request: Request, runs: Sequence[Run]) -> list[Message]:
    """Totals and verdicts alone. A calculation has none: its value could be any number on a sheet."""
    return [
        _outcome(request.command, run.total, run.success)
        for run in runs
        if run.total is not None and run.groups
    ]


def _outcome(command: DiceCommand, total: int, success: bool | None = None) -> Message:
    if isinstance(command, Separate | Reroll | Exploding) and command.comparison:
        return message("bcdice.hits", count=total)
    if success is None:
        return message("bcdice.total", total=total)
    return message("bcdice.verdict", total=total, outcome=_verdict(success))


def _verdict(success: bool) -> Message:
    return label("outcome", "success" if success else "failure")


def _run(command: DiceCommand, run: Run) -> Message:
    working = _working(command, run)
    if isinstance(command, Pick):
        return message("bcdice.result", working=working, result=run.picks)
    if isinstance(command, Tally):
        return message("bcdice.result", working=working, result=tallied(command, run))
    if run.total is None:
        return message("bcdice.working", working=working)
    if isinstance(command, Exploding) and not command.comparison:
        return message("bcdice.exploded", working=working, total=run.total, highest=run.highest)
    if isinstance(command, Sum) and run.success is not None:
        target, outcome = compared(command.comparison), _verdict(run.success)
        return message(
            "bcdice.judged", working=working, total=run.total, target=target, outcome=outcome
        )
    return message("bcdice.result", working=working, result=_outcome(command, run.total))


def _working(command: DiceCommand, run: Run) -> str:
    match command:
        case Sum(expression):
            groups = dict(zip(dice_in(expression), run.groups, strict=True))
            return written(expression, lambda dice: f"{notation(dice)}[{_starred(groups[dice])}]")
        case Calculation():
            return echo(command)
        case Reroll():
            faces = " + ".join(map(_starred, run.groups))
        case Exploding():
            faces = ",".join(_starred(group, "+") for group in run.groups)
        case _:
            faces = _starred(run.faces)
    return f"{echo(command)} [{faces}]"


def _starred(group: Group, separator: str = ",") -> str:
    return separator.join(f"{face.value}{'*' * face.typed}" for face in group)
