"""Writing a roll as BCDice prints it. Other tools read this, so it is the same in any language."""

from collections import Counter
from collections.abc import Iterable, Sequence

from aoe_tui.core.dice.arithmetic import Dice, dice_in
from aoe_tui.core.dice.bcdice.budget import Group, face_values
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
from aoe_tui.core.dice.bcdice.echo import echo, format_expression, format_modifier
from aoe_tui.core.dice.bcdice.throw import Run

_ARROW = " ＞ "
_SUCCESS = "成功"
_FAILURE = "失敗"
_HIT_COUNT = "成功数"
_HIGHEST_AND_TOTAL = "(最大/合計)"


def bcdice_text(request: Request, runs: Sequence[Run]) -> str:
    """Return BCDice's text for a request. With a repeat prefix, each run is numbered."""
    lines = [_line(request.command, run) for run in runs]
    if request.repeats is None:
        return lines[0]
    return "\n\n".join(f"#{number}\n{line}" for number, line in enumerate(lines, 1))


def format_tally(command: Tally, run: Run) -> str:
    """Write how often each face came up, such as `[2]×1, [5]×2`."""
    counts = Counter(face_values(run.faces))
    faces = range(1, command.pool.sides + 1) if command.letters == "TZ" else sorted(counts)
    return ", ".join(f"[{face}]×{counts[face]}" for face in faces)


def _line(command: DiceCommand, run: Run) -> str:
    """Write one run: the command, and each stage of its outcome after an arrow."""
    head = echo(command)
    if not isinstance(command, Calculation):
        head = f"({head})"
    stages = [stage for stage in _stages(command, run) if stage]
    return _ARROW.join([head, *stages])


def _stages(command: DiceCommand, run: Run) -> list[str]:
    """Return the stages of a run's outcome. One that does not apply is empty."""
    match command:
        case Sum():
            return [_working(command, run), str(run.total), _verdict(run)]
        case Separate():
            hits = _hit_count(run) if command.comparison else ""
            return [_join(face_values(run.faces)), hits]
        case Reroll():
            rounds = " + ".join(_join(face_values(group)) for group in run.groups)
            return [rounds, _hit_count(run)]
        case Exploding():
            dice = ",".join(map(_exploded_die, run.groups)) + format_modifier(command.modifier)
            if command.comparison:
                return [dice, _hit_count(run)]
            return [dice, f"{run.highest}/{run.total}{_HIGHEST_AND_TOTAL}"]
        case Tally():
            return [_join(face_values(run.faces)), format_tally(command, run)]
        case Pick():
            separator = " " if command.opener == " " else ", "
            return [separator.join(run.picks)]
    return [str(run.total)]


def _verdict(run: Run) -> str:
    if run.success is None:
        return ""
    return _SUCCESS if run.success else _FAILURE


def _hit_count(run: Run) -> str:
    """Write how many dice succeeded. BCDice prints 0 for a reroll with no comparison."""
    hits = 0 if run.total is None else run.total
    return f"{_HIT_COUNT}{hits}"


def _working(command: Sum, run: Run) -> str:
    """Write a sum with its faces, such as `7[3,4]+1`.

    It is empty for one plain die, where it would only repeat the total.
    """
    expression = command.expression
    if isinstance(expression, Dice) and expression.count == 1 and not expression.keep:
        return ""
    groups = dict(zip(dice_in(expression), run.groups, strict=True))

    def with_faces(dice: Dice) -> str:
        faces = face_values(groups[dice])
        if dice.keep:
            faces.sort()
        return f"{dice.score(faces)}[{_join(faces)}]"

    return format_expression(expression, with_faces)


def _exploded_die(group: Group) -> str:
    """Write one exploding die: its face, or its sum and its faces, such as `8[6,2]`."""
    faces = face_values(group)
    if len(faces) == 1:
        return str(faces[0])
    return f"{sum(faces)}[{_join(faces)}]"


def _join(faces: Iterable[int]) -> str:
    return ",".join(map(str, faces))
