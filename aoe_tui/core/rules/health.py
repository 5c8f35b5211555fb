"""Every change of HP, and the falling and rising that follow from it."""

from aoe_tui.core.context import Play
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character, Condition
from aoe_tui.core.rules import counterattack


def harm(p: Play, who: Character, amount: int, *, by: Character | None = None, damage: bool = True) -> None:
    """Take HP away. With `damage=False` it is a mere loss, which sets off nothing that damage does."""
    if amount <= 0:
        return
    who.hp = max(0, who.hp - amount)
    p.emit("hp.now", who=who, hp=who.hp, most=who.max_hp)
    if damage:
        p.game.harmed(p, who, amount)
    settle(p, who)
    if by:
        counterattack.leave_mark(p, who, by)


def heal(p: Play, who: Character, amount: int) -> None:
    require_alive(who)
    p.game.healing(who)
    who.hp = min(who.max_hp, who.hp + amount)
    p.emit("hp.healed", who=who, amount=amount, hp=who.hp, most=who.max_hp)
    if amount:
        become(p, who, "up")


def settle(p: Play, who: Character) -> None:
    """At 0 HP a plain enemy is dead, and anyone else is down."""
    if who.hp or who.gone:
        return
    become(p, who, "dead" if who.kind == "enemy" else "down")
    if not who.gone:
        p.game.fell(p, who)


def destroy(p: Play, who: Character) -> None:
    """What loses a PC kills anyone else."""
    become(p, who, "lost" if who.kind == "pc" else "dead")


def become(p: Play, who: Character, condition: Condition) -> None:
    if who.condition == condition:
        return
    who.condition = condition
    p.emit("hp.becomes", who=who, state=label("state", condition))
    if not who.up:
        counterattack.erase_marks(p, who)
    if who.gone:
        who.mark = None


def require_alive(who: Character) -> None:
    if who.gone:
        raise Refusal("who.gone", who=who, state=label("state", who.condition))


def require_attending(who: Character) -> None:
    if who.away:
        raise Refusal("who.away", who=who)


def require_up(who: Character) -> None:
    require_alive(who)
    if not who.up:
        raise Refusal("who.down", who=who)
