"""Trying an answer to an offer on a copy of the state, to see what would follow from it."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from typing import Literal, NamedTuple

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.check import Check
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.events.actions import AttackHit
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.health import ConditionChanged, Damaged, DamagedBy, Healed, HpChanged
from aoe_tui.core.events.skills import AmountRolled
from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.resuming import Script, has_last_answer, run_script, script_for
from aoe_tui.core.stored import Json

Luck = Literal["low", "mean", "high"]
"""How the dice of the amounts that are still to come are taken to fall."""


class Trial:
    """What follows from an answer, up to the next check. Characters are keyed by their ids."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.events = events
        self.damage: Counter[int] = Counter()
        self.healing: Counter[int] = Counter()
        self.hp: dict[int, HpChanged | Healed] = {}
        """The last event that gives each one's HP."""
        self.fallen: set[int] = set()
        for event in events:
            self._count(event)

    def _count(self, event: Event) -> None:
        if isinstance(event, AttackHit):
            self.damage[event.who.id] += event.damage
        elif isinstance(event, Damaged | DamagedBy):
            self.damage[event.who.id] += event.amount
        elif isinstance(event, Healed):
            self.healing[event.who.id] += event.amount
            self.hp[event.who.id] = event
        elif isinstance(event, HpChanged):
            self.hp[event.who.id] = event
        elif isinstance(event, ConditionChanged) and event.state != "up":
            self.fallen.add(event.who.id)

    @property
    def dice(self) -> list[str]:
        """The dice that its amounts roll, as in `2D6`."""
        rolls = [event.roll for event in self.events if isinstance(event, AmountRolled)]
        return [f"{len(thrown.faces)}D{thrown.sides}" for roll in rolls for thrown in roll.dice]


class Trials(NamedTuple):
    """One answer, tried with each `Luck`."""

    low: Trial
    mean: Trial
    high: Trial

    def fall_of(self, who: int) -> Literal["sure", "possible"] | None:
        """Return whether someone falls with any luck, with some, or with none."""
        falls = [who in trial.fallen for trial in self]
        if all(falls):
            return "sure"
        return "possible" if any(falls) else None


def try_answer(game: Game, stored: Json, answer: Command) -> Trials:
    """Run a `react` or a `decline` on copies of a saved state. Any later offer is declined."""
    script = script_for(game, stored, [answer.with_values(auto=True)])
    mean = _try(game, script, "mean")
    if not mean.dice:
        return Trials(mean, mean, mean)
    return Trials(_try(game, script, "low"), mean, _try(game, script, "high"))


def _try(game: Game, script: Script, luck: Luck) -> Trial:
    """Run a script without going on to the next turn, unless that is where its offer comes."""
    attempts = (False, True) if len(script.commands) == 1 else (True,)
    for start_turns in attempts:
        ctx = _TrialContext(game, script.start, luck)
        run = run_script(ctx, script, stops_at=(), start_turns=start_turns)
        if has_last_answer(script, run):
            later_checks = [place for place in ctx.checks if place > run.first_event]
            end = min(later_checks, default=len(ctx.events))
            return Trial(ctx.events[run.first_event : end])
    raise Refusal("offer.stale")


class _TrialContext(ActionContext):
    """Throws the dice of amounts by a given luck, and notes where checks come."""

    def __init__(self, game: Game, stored: Json, luck: Luck) -> None:
        super().__init__(game, load_state(game, stored), Resolver(self._face))
        self._luck = luck
        self._rounding = cycle((2, 1))
        """Up and down in turn, so that 2D6 comes to 7."""
        self.checks: list[int] = []
        """For each check with dice, how many events came before it."""

    def roll(self, check: Check, who: Character | None = None, *, set_off: bool = False) -> Roll:
        is_initiative_of_summon = set_off and bool(self.firing)
        if (check.pools or check.formulas) and not is_initiative_of_summon:
            self.checks.append(len(self.events))
        luck = self._luck
        self._luck = "mean"  # The highest faces could earn more dice for ever.
        try:
            return super().roll(check, who, set_off=set_off)
        finally:
            self._luck = luck
            self._rounding = cycle((2, 1))

    def _face(self, sides: int) -> int:
        if self._luck == "mean":
            return (sides + next(self._rounding)) // 2
        return 1 if self._luck == "low" else sides
