"""What a spell does once it is rolled: its degree, and how it lands on each target (3-3)."""

from typing import NamedTuple

from aoe_tui.api import (
    DEGREES,
    ActionContext,
    Command,
    Degree,
    Result,
    combine_results,
    degree_result,
    fixed,
    succeeds,
)
from aoe_tui.games.verse.board import Casting, Target
from aoe_tui.games.verse.events import (
    BacklashSuffered,
    CastingGraded,
    CastingJudged,
    CastingLifted,
    DamageStands,
)
from aoe_tui.games.verse.resistance import Resistances
from aoe_tui.games.verse.rolls import judge_roll, lifted
from aoe_tui.games.verse.sheet import Hero, Sheet
from aoe_tui.games.verse.spell_damage import SpellDamage, damage_key, damage_stands
from aoe_tui.games.verse.spell_effects import SpellEffects


class Verdict(NamedTuple):
    """How a casting went."""

    rolled: Degree
    """What its dice gave."""
    degree: Degree
    """What hero points made of that."""

    @property
    def spare_points(self) -> int:
        """The hero points that count against a resistance: those beyond what a success took."""
        baseline = self.rolled if succeeds(self.rolled) else "success"
        return DEGREES.index(self.degree) - DEGREES.index(baseline)


def judge_casting(ctx: ActionContext[Sheet], casting: Casting) -> Verdict:
    """Judge a casting, and log its degree with the difficulty and hero points that decided it."""
    rolled = judge_roll(ctx, casting.caster.roll, casting.vs)
    degree = lifted(rolled, casting.caster.spent)
    caster = ctx.state.characters[casting.caster.who]
    if casting.caster.spent:
        ctx.emit(CastingLifted(caster.ref, rolled=rolled, points=casting.caster.spent))
    if casting.vs is None:
        ctx.emit(CastingGraded(caster.ref, degree))
    else:
        ctx.emit(CastingJudged(caster.ref, target=casting.vs, degree=degree))
    return Verdict(rolled, degree)


def land_casting(
    ctx: ActionContext[Sheet],
    casting: Casting,
    verdict: Verdict,
    targets: list[Target],
    target_command: Command,
) -> Result:
    """Let these of a casting's targets resist, and then deal its damage and effects to each.

    It is called again whenever hero points are spent on the casting or on a resistance.
    `target_command` holds the `def-` arguments, without their prefix.
    """
    degree = verdict.degree
    result: Result = {"total": casting.caster.roll.total, **degree_result(degree)}
    if not targets:
        power = 0
        if succeeds(degree):
            power = fixed(getattr(casting.spell, damage_key(casting.spell, degree)))
            SpellEffects(ctx, casting).apply_once(None, 0)
        return {**result, "resistance": None, "damage": power}
    if not succeeds(degree):
        people = [ctx.state.characters[target.who] for target in targets]
        return {**result, **combine_results([_target_result(who, None, 0) for who in people])}

    open_targets = [target for target in targets if not damage_stands(ctx, target)]
    resistances = Resistances(ctx, casting, target_command, verdict.spare_points)
    landing = _Landing(ctx, casting, degree, resistances.settle(open_targets))
    results = [landing.on(target) for target in targets]
    landing.finish()
    return {**result, **combine_results(results)}


class _Landing:
    """A casting that has succeeded, and whose resistances are known."""

    def __init__(
        self,
        ctx: ActionContext[Sheet],
        casting: Casting,
        degree: Degree,
        resistances: dict[int, Degree],
    ) -> None:
        """`resistances` is by character id, and leaves out those whose earlier damage stands."""
        self._ctx = ctx
        self._caster = ctx.state.characters[casting.caster.who]
        self._resistances = resistances
        self._damage = SpellDamage(ctx, casting, degree)
        self._effects = SpellEffects(ctx, casting)
        self._affected: list[Hero] = []
        self._dealt = 0

    def on(self, target: Target) -> Result:
        """Deal the spell's damage and effects to one target, as their resistance allows."""
        ctx = self._ctx
        who = ctx.state.characters[target.who]
        resistance = self._resistances.get(who.id)
        if resistance is None:
            ctx.emit(DamageStands(who.ref))
            return _target_result(who, None, 0)
        if who.gone and not target.hp_taken:  # A skill that an earlier target set off did that.
            return _target_result(who, resistance, 0)
        sheet_that_was_hit = who.sheet
        damage = self._damage.deal(target, resistance)
        self._dealt += damage
        if succeeds(resistance):
            self._effects.take_back(target)
        else:
            self._affected.append(who)
            if who.sheet is sheet_that_was_hit:  # A new form starts clean.
                self._effects.apply_to(target, damage)
        if resistance == "overcritical":
            ctx.emit(BacklashSuffered(who=self._caster.ref))
        return _target_result(who, resistance, damage)

    def finish(self) -> None:
        """Apply what the spell does once, unless every target has resisted it."""
        if self._affected:
            self._effects.apply_once(self._affected[0], self._dealt)


def _target_result(who: Hero, resistance: Degree | None, damage: int) -> Result:
    return {"resistance": resistance, "damage": damage, "target": who.name, "hp": who.hp}
