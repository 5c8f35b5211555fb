"""Rolling the attacker's half: the first strike, each further one, and a reroll."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.actions import AttackMade, AttackMadeWith
from aoe_tui.core.events.skills import SkillMisfired
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import MOD
from aoe_tui.core.model.attack import Attack, Overrides
from aoe_tui.core.model.character import Character, refs
from aoe_tui.core.rules.fight.actions import ActionSlot
from aoe_tui.core.rules.fight.blows import CannotRepeat, RolledStrike
from aoe_tui.core.rules.skills.failures import ROLL_KEYS, check_failed


def open_attack(
    ctx: ActionContext, by: Character, targets: list[Character], command: Command, slot: ActionSlot
) -> Attack:
    """Pay for an attack and roll its first strike, which is then open for its targets to answer."""
    rolled = ctx.game.strike(ctx, by, targets, command, slot)
    _log_strike(ctx, by, targets, rolled)
    ids = [target.id for target in targets]
    attack = Attack(
        rolled.strike,
        waiting=ids,
        may_earn=slot.source != "one-more",
        targets=ids,
        words=dict(command.values),
        hits_left=rolled.hits - 1,
    )
    ctx.state.attack = attack
    _answer_own_failure(ctx, attack)
    return attack


def roll_next_strike(ctx: ActionContext, attack: Attack) -> bool:
    """Roll the next of an attack's `hits` against those still up, and return whether there is one.

    The app rolls it, and neither a typed total nor the GM's words carry over to it.
    """
    if not attack.hits_left:
        return False
    standing = {who.id for who in ctx.state.standing()}
    targets = [number for number in attack.targets if number in standing]
    if not targets or attack.strike.by not in standing:
        return False
    attack.targets = targets
    attack.words = dict(command_of(attack).without(*ROLL_KEYS, MOD.key).values)
    was_critical = attack.strike.roll.critical
    owed_before = list(ctx.owing)
    if not strike_again(ctx, attack, command_of(attack)):
        return False
    ctx.owing = owed_before

    attack.hits_left -= 1
    attack.earlier_outcomes = attack.earlier_outcomes + attack.outcomes
    attack.earlier_critical = attack.earlier_critical or was_critical
    attack.waiting = targets
    attack.overrides = Overrides()
    attack.outcomes = []
    attack.evasions = []
    _answer_own_failure(ctx, attack)
    return True


def strike_again(ctx: ActionContext, attack: Attack, command: Command) -> bool:
    """Put a new roll in the place of the attack's strike, and return whether that could be done.

    It cannot if the attacker has since lost what they attacked with, or may no longer attack.
    """
    by = ctx.state.characters[attack.strike.by]
    targets = targets_left(ctx, attack)
    try:
        rolled = ctx.game.strike(ctx, by, targets, command, ActionSlot("spare"), attack.strike)
    except CannotRepeat as refusal:
        ctx.emit(SkillMisfired(by.ref, ", ".join(attack.strike.skills), refusal.message))
        return False
    attack.strike = rolled.strike
    _log_strike(ctx, by, targets, rolled)
    return True


def command_of(attack: Attack) -> Command:
    """Return the command that made an attack. Saving has turned its tuples into lists."""
    values = {
        key: tuple(value) if isinstance(value, list) else value
        for key, value in attack.words.items()
    }
    return Command("attack", values)


def targets_left(view: View, attack: Attack) -> list[Character]:
    """Return the attack's targets who are still on the roster."""
    characters = view.state.characters
    return [characters[number] for number in attack.targets if number in characters]


def _answer_own_failure(ctx: ActionContext, attack: Attack) -> None:
    """Run the moment `failed` for a strike whose own roll failed, before anyone answers it."""
    if not attack.strike.failed:
        return

    def roll_again(command: Command) -> bool:
        return strike_again(ctx, attack, command) and not attack.strike.failed

    by = ctx.state.characters[attack.strike.by]
    other = targets_left(ctx, attack)[0]
    check_failed(ctx, by, "attack", command_of(attack), roll_again, other=other)


def _log_strike(
    ctx: ActionContext, by: Character, targets: list[Character], rolled: RolledStrike
) -> None:
    if not ctx.is_logged:
        return
    strike = rolled.strike
    means = [*strike.skills, strike.weapon] if strike.weapon else list(strike.skills)
    if means:
        ctx.emit(AttackMadeWith(who=by.ref, targets=refs(targets), means=means, roll=strike.roll))
    else:
        ctx.emit(AttackMade(who=by.ref, targets=refs(targets), roll=strike.roll))
    if rolled.verdict:
        ctx.emit(rolled.verdict)
