"""`roll`: any dice."""

from aoe_tui.core.grammar.common import DICE, WHY
from aoe_tui.core.grammar.kinds import TEXT
from aoe_tui.core.grammar.words import Command, Result, Verb, Word, blank
from aoe_tui.core.notation import read_roll
from aoe_tui.core.phrase import Refusal, label
from aoe_tui.core.play import Play

EXPRESSION = Word("expr", TEXT, "rest", required=True)


def _roll(p: Play, command: Command) -> Result:
    check, comparison = read_roll(command[EXPRESSION])
    if not check.pools:
        raise Refusal("notation.no-dice", typed=command[EXPRESSION])
    roll = p.roll(check)
    p.emit("roll.made", roll=roll)
    if comparison is None:
        return {"total": roll.total, "success": None}
    success = p.resolver.judge(roll, lambda outcome: comparison.holds(outcome.total))
    outcome = label("outcome", "success" if success else "failure")
    p.emit("roll.compared", sign=comparison.sign, target=comparison.target, outcome=outcome)
    return {"total": roll.total, "success": success}


ROLL = Verb("roll", (EXPRESSION, DICE.offered(blank), WHY), _roll)
