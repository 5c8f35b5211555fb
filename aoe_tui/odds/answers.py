"""The odds of an action that has stopped at an offer, if it goes on with a given answer."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.execute import load_state, odds_measure_of
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.messages import Refusal
from aoe_tui.core.resuming import Script, has_last_answer, run_script, script_for
from aoe_tui.core.stored import Json
from aoe_tui.odds.exact import Odds, odds_together


def all_odds_of_answer(game: Game, stored: Json, command: Command) -> tuple[str, list[Odds]]:
    """Return the stopped verb, and its odds for each target, with the offer's own first.

    `command` is a `react` or a `decline`. The dice that were thrown already are known, and any
    later offer is declined.
    """
    script = script_for(game, stored, [command])
    if len(script.commands) > 1:
        raise Refusal("odds.answer-too-late")
    [stopped] = script.commands
    odds_measure = odds_measure_of(game, stopped)
    state = load_state(game, script.start)
    view = View(game, state)
    parts = odds_measure.parts(view, stopped)
    names = _offers_own_first(view, script, [name for name, _ in parts])
    _, first_part = parts[0]
    if "declare" in first_part.values:
        stopped = stopped.with_values(declare=False)

    def play(ctx: ActionContext, _: Command) -> Result:
        """Run the whole of the stopped line, since its dice belong to all of its parts."""
        run = run_script(ctx, script._replace(commands=[stopped]), stops_at=(), start_turns=False)
        if not has_last_answer(script, run):
            raise Refusal("odds.answer-too-late")
        return _result_for(names[0], run.result)

    measured = names if odds_measure.watch else names[:1]
    return stopped.verb, odds_together(game, script.start, measured, stopped, state, play=play)


def _offers_own_first(view: View, script: Script, names: list[str]) -> list[str]:
    """Return the names of an action's targets or rollers, led by whom the offer is about."""
    answer = script.answers[-1]
    offer = answer.taken or answer.offers[0]
    for number in (offer.about, offer.other):
        who = view.state.characters.get(number) if number is not None else None
        if who and who.name in names:
            return [who.name, *(name for name in names if name != who.name)]
    return names


def _result_for(name: str, result: Result) -> Result:
    """Return one roller's part of a result, if it has one for each."""
    parts = result.get("targets")
    if isinstance(parts, list):
        for part in parts:
            if part.get("target") == name:
                return {**result, **part}
    return result
