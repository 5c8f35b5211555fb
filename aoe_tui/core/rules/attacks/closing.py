"""What follows once a strike is answered: the attacker's gains, the next strike, and the end."""

from collections.abc import Callable

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.actions import AttackDeclared
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.attack import Attack
from aoe_tui.core.model.character import Character, refs
from aoe_tui.core.rules.attacks.defences import resolve_defences
from aoe_tui.core.rules.attacks.strikes import roll_next_strike
from aoe_tui.core.rules.fight import actions, one_more
from aoe_tui.core.rules.skills import effects

Waits = Callable[[list[Character]], bool]
"""Says whether a strike at these targets is left open for `defend`."""


def require_open_attack(view: View) -> Attack:
    """Return the attack that waits for a defence, or refuse if there is none."""
    if view.state.attack is None:
        raise Refusal("attack.none-open")
    return view.state.attack


def awaited_defenders(view: View) -> list[Character]:
    """Return those who have yet to answer the open attack."""
    if view.state.attack is None:
        return []
    return [view.state.characters[number] for number in view.state.attack.waiting]


def declare(ctx: ActionContext, attack: Attack) -> None:
    """Log that the strike waits for its targets."""
    targets = refs(awaited_defenders(ctx))
    ctx.emit(AttackDeclared(total=attack.strike.roll.total, targets=targets))


def always_waits(targets: list[Character]) -> bool:
    """Leave every strike open, as an attack does once it has been declared."""
    return True


def carry_on(ctx: ActionContext, waits: Waits = always_waits) -> tuple[list[Result], bool]:
    """Go on with the open attack, if there is one, until a strike waits or the attack is over.

    Return the results of any further strikes, and whether it earned a One More. Targets who are no
    longer standing need not answer. If the attacker has been removed, the attack is dropped.
    """
    results: list[Result] = []
    while attack := ctx.state.attack:
        by = ctx.state.characters.get(attack.strike.by)
        if by is None:
            ctx.state.attack = None
            break
        if attack.waiting:
            standing = {who.id for who in ctx.state.standing()}
            attack.waiting = [number for number in attack.waiting if number in standing]
            if attack.waiting:
                break
        _reward_attacker(ctx, attack, by)
        if not roll_next_strike(ctx, attack):
            ctx.state.attack = None
            actions.end(ctx, by)
            return results, one_more.award(ctx, attack)
        targets = awaited_defenders(ctx)
        if waits(targets) and not attack.strike.failed:
            declare(ctx, attack)
            break
        no_words = Command("defend")
        results += resolve_defences(ctx, attack, targets, no_words, None, attack.overrides)
    return results, False


def _reward_attacker(ctx: ActionContext, attack: Attack, by: Character) -> None:
    """Apply what a strike that hit does for its attacker. `{amount}` is all that it dealt."""
    if "hit" in attack.outcomes:
        characters = ctx.state.characters
        struck = [characters[number] for number in attack.struck if number in characters]
        for rider in attack.strike.effects:
            others: list[Character | None] = [*struck] or [None]
            for other in others:
                if scope := effects.rider_scope(ctx, rider, other, attack.dealt):
                    effects.apply_to_attacker(ctx, rider, by, scope)
                    break
    attack.struck = []
    attack.dealt = 0
