"""What the odds of an attack or a defence measure."""

from msgspec import Struct

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.actions import AttackHit
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.rules.attacks.closing import awaited_defenders, require_open_attack
from aoe_tui.core.rules.attacks.interplay import Interplay, interplay_of
from aoe_tui.core.rules.fight.targets import targets_of


def damage_measures(ctx: ActionContext, result: Result) -> dict[str, object]:
    """Return a result's damage, and whether its target dropped, for the odds."""
    dropped = "target" in result and not ctx.who(str(result["target"])).up
    return {"damage": result["damage"], "drop": dropped}


class _AttackWatch(Struct, frozen=True):
    """Watches what an attack does to one target. A covered hit is theirs, with no damage."""

    command: Command
    target: int | None
    """Their id. With None there is nobody to attack, and the attack is refused."""

    def measure(self, ctx: ActionContext, result: Result) -> dict[str, object]:
        """Return the chance's measures, what the hits dealt to them, and whether they dropped."""
        damage = sum(
            event.damage
            for event in ctx.events
            if isinstance(event, AttackHit) and event.who.id == self.target
        )
        dropped = self.target is not None and not ctx.state.characters[self.target].up
        return {**self.measure_chance(ctx), "damage": damage, "drop": dropped}

    def measure_chance(self, ctx: ActionContext) -> dict[str, object]:
        """`chance` is of any `hit`, which in some games the target can still evade."""
        lands = self._lands(ctx)
        hit = lands or (self.target, "blocked") in ctx.blows
        return {"chance": hit, "lands": lands, "damage": None, "drop": None}

    def is_decided(self, ctx: ActionContext) -> bool:
        """Return whether a strike has landed on them, or the last has been answered."""
        attack = ctx.state.attack
        if self._lands(ctx):
            return True
        return bool(ctx.blows) and (not attack or (bool(attack.outcomes) and not attack.hits_left))

    def for_chance(self, view: View) -> Command:
        """Return the attack on them alone, if the other targets can only change its damage."""
        by = view.who(self.command[WHO])
        targets = targets_of(view, by, self.command)
        if len(targets) < 2 or interplay_of(view, by, targets, self.command) is Interplay.ROLLS:
            return self.command
        [name] = [target.name for target in targets if target.id == self.target]
        return _on_one(self.command, name)

    def _lands(self, ctx: ActionContext) -> bool:
        return (self.target, "hit") in ctx.blows


class _DefenceWatch(_AttackWatch, frozen=True):
    """Watches one defence, whose chance is of not being hit."""

    def measure_chance(self, ctx: ActionContext) -> dict[str, object]:
        return {"chance": not self._lands(ctx), "damage": None, "drop": None}

    def is_decided(self, ctx: ActionContext) -> bool:
        return bool(ctx.blows)

    def for_chance(self, view: View) -> Command:
        return self.command


def watch_attack(view: View, command: Command, name: str) -> _AttackWatch:
    """Return the watch on the named target of an attack, or else on its first."""
    targets = [view.who(name)] if name else targets_of(view, view.who(command[WHO]), command)
    return _AttackWatch(command, targets[0].id if targets else None)


def watch_defence(view: View, command: Command, name: str) -> _AttackWatch:
    """Return the watch on whoever defends."""
    require_open_attack(view)
    who = view.who(command[WHO]) if WHO in command else awaited_defenders(view)[0]
    return _DefenceWatch(command, who.id)


def split_by_target(view: View, command: Command) -> list[tuple[str, Command]]:
    """Return each target's name with an attack on them alone, or on all if they interact."""
    by = view.who(command[WHO])
    targets = targets_of(view, by, command)
    if not targets:
        return [("", command)]
    settled = command.with_values(declare=False)
    if len(targets) == 1:
        return [(targets[0].name, settled.with_values(targets=(targets[0].name,)))]
    if interplay_of(view, by, targets, command) is Interplay.NONE:
        return [(target.name, _on_one(settled, target.name)) for target in targets]
    return [(target.name, settled) for target in targets]


def _on_one(command: Command, name: str) -> Command:
    """Return one target's part of an attack on several. Like that, it is not held to a mark."""
    return command.with_values(targets=(name,), force=True)
