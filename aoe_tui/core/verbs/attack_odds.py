"""What the odds of an attack or a defence measure."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.actions import (
    AttackHit,
)
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.grammar.common import (
    WHO,
)
from aoe_tui.core.rules.fight.targets import targets_of


def damage_measures(ctx: ActionContext, result: Result) -> dict[str, object]:
    """Return what the odds measure of an attack: its damage, and whether its target dropped."""
    dropped = "target" in result and not ctx.who(str(result["target"])).up
    return {"damage": result["damage"], "drop": dropped}


def _landed(ctx: ActionContext) -> bool:
    return AttackHit in map(type, ctx.events)


def attack_measures(ctx: ActionContext, result: Result) -> dict[str, object]:
    """`chance` is of the result's `hit`, which in some games the target can still evade."""
    return {"chance": result["hit"], "lands": _landed(ctx), **damage_measures(ctx, result)}


def defence_measures(ctx: ActionContext, result: Result) -> dict[str, object]:
    return {"chance": not _landed(ctx), **damage_measures(ctx, result)}


def split_by_target(view: View, command: Command) -> list[tuple[str, Command]]:
    """Return each target's name with an attack on them alone, for the odds."""
    targets = targets_of(view, view.who(command[WHO]), command)
    if not targets:
        return [("", command)]
    settled = command.with_values(declare=False)
    if len(targets) > 1:
        # An attack on several is not held to the attacker's mark, so neither is a part of it.
        settled = settled.with_values(force=True)
    return [(target.name, settled.with_values(targets=(target.name,))) for target in targets]
