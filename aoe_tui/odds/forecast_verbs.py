"""The `forecast` and `balance` verbs. What plays the fights is imported only once it is needed."""

from __future__ import annotations

from collections.abc import Generator
from functools import cache
from typing import TYPE_CHECKING, Literal

from aoe_tui.core.context import View
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill
from aoe_tui.core.grammar.list_types import NAMES, ListOf
from aoe_tui.core.grammar.value_types import NAME, Number, OneOf
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Refusal
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.encounters import encounter_choices, find_encounter
from aoe_tui.core.verbs.fight import likely_encounter
from aoe_tui.core.verbs.registry import grammar_of

if TYPE_CHECKING:
    from aoe_tui.odds.balance import Balance
    from aoe_tui.odds.forecast import Forecast

DEFAULT_RUNS = 2000
MAX_RUNS = 100_000
DEFAULT_WIN = 75
_USUALLY_SCALED = ("hp", "attack", "hit")
_STYLE: OneOf[Literal["skilled", "plain"]] = OneOf(("skilled", "plain"), "tactics")


def _require_combat(view: View) -> None:
    """Refuse a game that has no rules for attacks."""
    if "attack" not in grammar_of(view.game):
        raise Refusal("forecast.no-rules")


def _require_encounters(view: View) -> None:
    _require_combat(view)
    if not view.state.encounters:
        raise Refusal("balance.no-encounter")


def _prefill_encounters(view: View, command: Command) -> Prefill | None:
    """List the encounters. With no foe on the roster to fight, start on the next one."""
    if not view.state.encounters:
        return None
    encounter = likely_encounter(view)
    names = (encounter.name,) if encounter else None
    return Prefill(names, encounter_choices(view), implied=names is None, focused=True)


def _prefill_encounter(view: View, command: Command) -> Prefill:
    choices = encounter_choices(view)
    return Prefill(choices[0].text if choices else None, choices)


def _prefill_foes(view: View, command: Command) -> Prefill:
    return Prefill(command.get(TACTICS, "skilled"))


def _prefill_win(view: View, command: Command) -> Prefill:
    return Prefill(DEFAULT_WIN, step=5, focused=True)


ENCOUNTERS = Argument("encounter", NAMES, topic="in-a-row", prefill=_prefill_encounters)
TACTICS = Argument("tactics", _STYLE, prefill=lambda view, command: Prefill("skilled"))
FOES = Argument("foes", _STYLE, topic="foes-tactics", prefill=_prefill_foes)
RUNS = Argument("runs", Number(1, MAX_RUNS), prefill=lambda view, command: Prefill(DEFAULT_RUNS))
ENCOUNTER = Argument("encounter", NAME, "slot", required=True, prefill=_prefill_encounter)
WIN = Argument("win", Number(0, 100), prefill=_prefill_win)

FORECAST = Verb("forecast", (ENCOUNTERS, TACTICS, FOES, RUNS), None, _require_combat, query=True)
BALANCE = "balance"


def _scalable(game: Game) -> tuple[str, ...]:
    return ("hp", *(game.moves.scalable if game.moves else ()))


def _usually_scaled(game: Game) -> tuple[str, ...]:
    return tuple(group for group in _USUALLY_SCALED if group in _scalable(game))


@cache
def _scaled(game: Game) -> Argument[tuple[str, ...]]:
    """Return `by=`, which takes HP and what the game can scale."""
    groups = _scalable(game)
    usual = _usually_scaled(game)
    return Argument(
        "by",
        ListOf(OneOf(groups, "scaled")),
        topic="scaled",
        prefill=lambda view, command: Prefill(usual, list(map(Choice, groups)), ticks=True),
        new_row=True,
    )


@cache
def balance_verb(game: Game) -> Verb:
    """Return `balance` for a game."""
    return Verb(BALANCE, (ENCOUNTER, WIN, _scaled(game)), None, _require_encounters, query=True)


def start_forecast(
    view: View, stored: Json, command: Command, seed: int | None
) -> Generator[Forecast]:
    """Return the tallies of a `forecast` command. Its fights are played as they are asked for."""
    from aoe_tui.odds.forecast import forecast
    from aoe_tui.odds.simulation import Setup

    _require_combat(view)
    names = tuple(find_encounter(view, name).name for name in command.get(ENCOUNTERS, ()))
    party = command.get(TACTICS) or "skilled"
    setup = Setup(names, party, command.get(FOES, party))
    return forecast(view.game, stored, setup, command.get(RUNS, DEFAULT_RUNS), seed)


def start_balance(
    view: View, stored: Json, command: Command, seed: int | None
) -> Generator[Balance]:
    """Return the stages of a `balance` command. Its fights are played as they are asked for."""
    from aoe_tui.odds.balance import balance

    _require_encounters(view)
    groups = command.get(_scaled(view.game), _usually_scaled(view.game))
    wanted = command.get(WIN, DEFAULT_WIN) / 100
    name = find_encounter(view, command[ENCOUNTER]).name
    return balance(view.game, stored, name, groups, wanted, seed)
