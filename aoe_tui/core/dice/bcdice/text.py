"""BCDice's own output. Other tools read it, so it is a format, and the same in every language."""

from collections import Counter
from collections.abc import Iterable, Sequence

from aoe_tui.core.dice.bcdice.arithmetic import Dice, dice_in
from aoe_tui.core.dice.bcdice.budget import Group, values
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
from aoe_tui.core.dice.bcdice.echo import echo, signed, written
from aoe_tui.core.dice.bcdice.throw import Run

_VERDICTS = {True: "成功", False: "失敗", None: ""}


def output(request: Request, runs: Sequence[Run]) -> str:
    command = request.command
    head = echo(command) if isinstance(command, Calculation) else f"({echo(command)})"
    lines = [" ＞ ".join([head, *filter(None, _parts(command, run))]) for run in runs]
    if request.repeats is None:
        return lines[0]
    return "\n\n".join(f"#{at}\n{line}" for at, line in enumerate(lines, 1))


def tallied(command: Tally, run: Run) -> str:
    counts = Counter(values(run.faces))
    faces = range(1, command.pool.sides + 1) if command.letters == "TZ" else sorted(counts)
    return ", ".join(f"[{face}]×{counts[face]}" for face in faces)


def _parts(command: DiceCommand, run: Run) -> list[str]:
    hits = f"成功数{run.total or 0}"
    match command:
        case Sum():
            return [_working(command, run), str(run.total), _VERDICTS[run.success]]
        case Separate():
            return [_listed(values(run.faces)), hits if command.comparison else ""]
        case Reroll():
            return [" + ".join(_listed(values(group)) for group in run.groups), hits]
        case Exploding():
            dice = ",".join(map(_exploded, run.groups)) + signed(command.modifier)
            return [dice, hits if command.comparison else f"{run.highest}/{run.total}(最大/合計)"]
        case Tally():
            return [_listed(values(run.faces)), tallied(command, run)]
        case Pick():
            return [(" " if command.opener == " " else ", ").join(run.picks)]
    return [str(run.total)]


def _working(command: Sum, run: Run) -> str:
    """Left out for one plain die, where it would only repeat the total."""
    node = command.expression
    if isinstance(node, Dice) and node.count == 1 and not node.keep:
        return ""
    faces = dict(zip(dice_in(node), map(values, run.groups), strict=True))

    def scored(dice: Dice) -> str:
        return f"{dice.score(faces[dice])}[{_listed(sorted(faces[dice]) if dice.keep else faces[dice])}]"

    return written(node, scored)


def _exploded(group: Group) -> str:
    faces = values(group)
    return f"{sum(faces)}[{_listed(faces)}]" if len(faces) > 1 else str(faces[0])


def _listed(faces: Iterable[int]) -> str:
    return ",".join(map(str, faces))
