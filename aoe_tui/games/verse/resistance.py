"""Resisting a spell, which is an opposed check with the target passive (3-3)."""

from aoe_tui.api import (
    DICE,
    ActionContext,
    Command,
    Degree,
    Roll,
    Step,
    check_failed,
    resource_pools,
    succeeds,
)
from aoe_tui.games.verse.arguments import HERO_POINTS, MECH
from aoe_tui.games.verse.board import Casting, Entrant, Target
from aoe_tui.games.verse.events import ResistanceShifted, SenkiCounted, SpellResisted, TieBroken
from aoe_tui.games.verse.rolls import (
    degree_of,
    lifted,
    pay_for_skills,
    roll_check,
    with_present_boosts,
)
from aoe_tui.games.verse.sheet import Sheet

SENKI_BONUS = Step("senki", add=5)
"""A senki art's casting counts this much higher against a resistance."""


class Resistances:
    """The resistances to one casting, as it is settled."""

    def __init__(
        self, ctx: ActionContext[Sheet], casting: Casting, command: Command, caster_points: int
    ) -> None:
        """`command` holds the `def-` arguments, without their prefix.

        `caster_points` is the caster's hero points beyond a success. Each cancels a target's.
        """
        self._ctx = ctx
        self._casting = casting
        self._caster = ctx.state.characters[casting.caster.who]
        self._command = command
        self._caster_points = caster_points

    def settle(self, targets: list[Target]) -> dict[int, Degree]:
        """Return the degree of each target's resistance, by their id. Each rolls only once.

        All roll before any skill answers a failure, so that an offer leaves no typed face over.
        One who does not resist counts as failing.
        """
        ctx = self._ctx
        resisters = [target for target in targets if target.resists_with is not None]
        if resisters and self._casting.spell.senki:
            _log_senki(ctx, self._casting.caster)
        yet_to_roll = [target for target in resisters if target.resistance is None]
        degrees: dict[int, Degree] = {target.who: "failure" for target in targets}
        with ctx.resolver.using_faces(self._command.get(DICE) if resisters else None):
            for target in resisters:
                if target.resistance is None:
                    self._pay_and_roll(target)
                degrees[target.who] = self._judge(target)
        for target in yet_to_roll:
            if not succeeds(degrees[target.who]):
                self._fail(target, degrees)
        return degrees

    def _pay_and_roll(self, target: Target) -> None:
        """Roll a target's resistance, and spend the hero points that the line gives for it."""
        assert target.resists_with is not None
        ctx = self._ctx
        who = ctx.state.characters[target.who]
        pay_for_skills(ctx, who, target.resists_with, [self._caster])
        roll = roll_check(ctx, who, target.resists_with, self._command)
        hero_points = self._command.get(HERO_POINTS, 0)
        resource_pools.spend(ctx, who, "hep", hero_points)
        who.sheet.last = "casting"
        target.resistance = Entrant(who.id, roll, spent=hero_points)

    def _fail(self, target: Target, degrees: dict[int, Degree]) -> None:
        """Let a target's skills answer their failure, and put a reroll's degree in `degrees`."""
        ctx = self._ctx
        who = ctx.state.characters[target.who]
        resister = target.resistance
        assert resister

        def roll_again(command: Command) -> bool:
            terms = target.resists_with or ()
            if not command.get(MECH):
                terms = with_present_boosts(ctx, who, terms, self._caster)
            resister.roll = roll_check(ctx, who, terms, command)
            degrees[who.id] = self._judge(target)
            return succeeds(degrees[who.id])

        could_help = resister.spent >= self._caster_points
        reroll = roll_again if could_help else None
        check_failed(ctx, who, "resistance", self._command, reroll, other=self._caster)

    def _judge(self, target: Target) -> Degree:
        """Return and log the degree of a target's roll, after both sides' hero points."""
        ctx = self._ctx
        casting = self._casting
        who = ctx.state.characters[target.who]
        resister = target.resistance
        assert resister

        # Ask only for the critical and the fumble, or the odds would branch on every total.
        outcome = ctx.resolver.judge(resister.roll, lambda outcome: outcome._replace(total=0))
        bonus = SENKI_BONUS if casting.spell.senki else None
        comparison = ctx.resolver.compare(resister.roll, casting.caster.roll, bonus)
        rolled_degree = degree_of(outcome, reached=comparison >= 0)
        degree = _with_hero_points(rolled_degree, resister.spent, self._caster_points)

        ctx.emit(SpellResisted(who=who.ref, roll=resister.roll, degree=degree))
        if degree != rolled_degree or resister.spent:
            ctx.emit(ResistanceShifted(who.ref, rolled_degree, resister.spent, self._caster_points))
        elif comparison == 0 and succeeds(degree):
            ctx.emit(TieBroken())
        return degree


def _with_hero_points(degree: Degree, points: int, caster_points: int) -> Degree:
    """Return a resistance's degree after both sides' hero points. The first lifts a fumble."""
    spare_points = points - caster_points
    if degree == "fumble" and points:
        degree = "failure"
        spare_points -= 1
    if spare_points >= 0:
        return lifted(degree, spare_points)
    return "failure" if succeeds(degree) else degree


def _log_senki(ctx: ActionContext[Sheet], caster: Entrant) -> None:
    """Log the total that a resistance to a senki art has to reach."""
    total = SENKI_BONUS.apply(caster.roll.total)
    who = ctx.state.characters[caster.who]
    ctx.emit(SenkiCounted(who.ref, bonus=SENKI_BONUS.add, roll=Roll(total, total)))
