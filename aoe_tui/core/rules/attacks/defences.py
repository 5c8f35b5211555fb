"""The targets' half of a strike: every defence, any rerolls, and then each blow in turn."""

from collections.abc import Sequence

from msgspec import Struct

from aoe_tui.core.context import ActionContext
from aoe_tui.core.events.actions import AttackDrawn, AttackMissed
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.model.attack import Attack, Defence, Overrides
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.attacks import hit as hits
from aoe_tui.core.rules.attacks.strikes import command_of, strike_again
from aoe_tui.core.rules.fight.blows import Blow
from aoe_tui.core.rules.skills import effects
from aoe_tui.core.rules.skills.failures import check_failed


class _Answer(Struct):
    """How one target stands against the strike."""

    target: Character
    defence: Defence
    blow: Blow
    is_in_log: bool = False
    has_failed: bool = False
    """Whether the moment `failed` has come to them already."""


def resolve_defences(
    ctx: ActionContext,
    attack: Attack,
    targets: Sequence[Character],
    command: Command,
    faces: Sequence[int] | None,
    gm: Overrides,
) -> list[Result]:
    """Roll these targets' defences, land the blows, and return a result for each.

    `command` has the defenders' words, and `faces` their typed dice. Every defence is rolled before
    any blow lands, so that the dice of whatever a hit sets off come last.
    """
    game = ctx.game
    answers = []
    with ctx.resolver.using_faces(faces):
        for target in targets:
            defence = game.defend(ctx, attack.strike, target, command)
            answers.append(_Answer(target, defence, game.blow(ctx, attack.strike, defence)))
    answered = {target.id for target in targets}
    attack.waiting = [number for number in attack.waiting if number not in answered]
    if "failed" in ctx.skills:
        answers = _Failures(ctx, attack, answers, command).run()
    for answer in answers:
        attack.outcomes = [*attack.outcomes, answer.blow.outcome]
        ctx.blows.append((answer.target.id, answer.blow.outcome))
    return [_land_blow(ctx, attack, answer, gm) for answer in answers]


def target_result(target: Character, *, hit: bool, damage: int) -> Result:
    """Return what an attack's result says about one target."""
    return {"target": target.name, "hit": hit, "damage": damage, "hp": target.hp}


def _land_blow(ctx: ActionContext, attack: Attack, answer: _Answer, gm: Overrides) -> Result:
    """Log how one target fared, and apply what follows from that."""
    target = answer.target
    blow = answer.blow
    roll = answer.defence.roll
    extras = {**blow.extra_result, "def-total": roll.total if roll else None}
    if ctx.hints is not None:
        hits.hint_damage(ctx, hits.new_hit(ctx, attack, answer.defence, blow, gm), gm)
    _log(ctx, answer)
    if blow.outcome != "hit":
        if blow.evaded:
            _apply_evasion(ctx, attack, answer)
        return {**target_result(target, hit=blow.outcome == "blocked", damage=0), **extras}

    hit = hits.new_hit(ctx, attack, answer.defence, blow, gm)
    damage = hits.land(ctx, attack, hit, gm) if target.up else 0
    attack.struck = [*attack.struck, hit.target.id]
    attack.dealt += damage
    if damage and ctx.game.is_weak_to(hit.target, attack.strike):
        attack.hurt_the_weak = True
    if hit.covered:
        extras["covered"] = hit.covered.name
    return {**target_result(hit.target, hit=True, damage=damage), **extras}


def _log(ctx: ActionContext, answer: _Answer) -> None:
    """Log a defence, and that the strike did not hit if it did not. A hit logs itself."""
    if answer.is_in_log or not ctx.is_logged:
        return
    answer.is_in_log = True
    blow = answer.blow
    if blow.answer:
        ctx.emit(blow.answer)
    if blow.outcome == "draw":
        ctx.emit(AttackDrawn(who=answer.target.ref))
    elif blow.outcome == "missed":
        ctx.emit(AttackMissed(who=answer.target.ref))


def _apply_evasion(ctx: ActionContext, attack: Attack, answer: _Answer) -> None:
    """Apply the skills of an evasion that succeeded, unless an earlier line has."""
    if any(earlier.who == answer.target.id for earlier in attack.evasions):
        return
    attack.evasions = [*attack.evasions, answer.defence]
    by = ctx.state.characters[attack.strike.by]
    for rider in answer.defence.effects:
        effects.apply_success(ctx, rider, answer.target, by)
    ctx.reach("evaded", [answer.target], by)


class _Failures:
    """Runs the moment `failed`: for each evasion that failed, and for an attack that all evaded."""

    def __init__(
        self, ctx: ActionContext, attack: Attack, answers: list[_Answer], command: Command
    ) -> None:
        self._ctx = ctx
        self._attack = attack
        self._answers = answers
        self._command = command
        self._by = ctx.state.characters[attack.strike.by]

    def run(self) -> list[_Answer]:
        """Return the answers as they stand in the end.

        After a reroll of the attack, those who evaded on an earlier line are among them again.
        """
        self._fail_evasions()
        attack = self._attack
        all_evaded = all(answer.blow.evaded for answer in self._answers)
        if all_evaded and not attack.waiting and len(attack.evasions) == len(attack.outcomes):
            # An evasion that blocks an attack does so whatever that rolled.
            could_hit = any(answer.blow.outcome == "missed" for answer in self._answers)
            check_failed(
                self._ctx,
                self._by,
                "attack",
                command_of(attack),
                self._reroll_attack if could_hit else None,
                other=self._answers[0].target,
                log_failure=self._log_all,
            )
            self._fail_evasions()
        return self._answers

    def _log_all(self) -> None:
        for answer in self._answers:
            _log(self._ctx, answer)

    def _fail_evasions(self) -> None:
        for answer in self._answers:
            if answer.blow.failed and not answer.has_failed:
                answer.has_failed = True
                self._fail_evasion(answer)

    def _fail_evasion(self, answer: _Answer) -> None:
        ctx = self._ctx
        strike = self._attack.strike

        def roll_again(command: Command) -> bool:
            answer.defence = ctx.game.defend(ctx, strike, answer.target, command, answer.defence)
            answer.blow = ctx.game.blow(ctx, strike, answer.defence)
            answer.is_in_log = False
            _log(ctx, answer)
            return not answer.blow.failed

        check_failed(
            ctx,
            answer.target,
            "evade",
            self._command,
            roll_again,
            other=self._by,
            log_failure=lambda: _log(ctx, answer),
        )

    def _reroll_attack(self, command: Command) -> bool:
        """Roll the attack again against the evasions that stand, and return whether it now hits."""
        ctx = self._ctx
        attack = self._attack
        if not strike_again(ctx, attack, command):
            return False
        failed_before = {answer.target.id for answer in self._answers if answer.has_failed}
        defences = [*attack.evasions, *(answer.defence for answer in self._answers)]
        standing = {who.id: who for who in ctx.state.standing()}
        answers = [
            _Answer(
                standing[defence.who],
                defence,
                ctx.game.blow(ctx, attack.strike, defence),
                has_failed=defence.who in failed_before,
            )
            for defence in defences
            if defence.who in standing
        ]
        if answers:
            self._answers = answers
            attack.outcomes = []
        return any(answer.blow.outcome == "hit" for answer in answers)
