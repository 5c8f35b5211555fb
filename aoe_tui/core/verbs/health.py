"""The GM's direct hand on HP and statuses. None of it uses a turn."""

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.common import GROUP, anyone, for_each
from aoe_tui.core.grammar.value_types import AMOUNT, FLAG, NAME, Number
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules import statuses
from aoe_tui.core.rules.health import harm, heal, require_alive
from aoe_tui.core.text import fold


def _offer_statuses(view: View, command: Command) -> Offer:
    choices = [Choice(name, label("effect", name)) for name in view.game.statuses]
    return Offer(choices=choices)


def _offer_held(view: View, command: Command) -> Offer:
    held = sorted({status for who in view.sheets(command[GROUP]) for status in who.statuses})
    return Offer(next(iter(held), None), [Choice(status) for status in held], asks=True)


POINTS = Word("amount", AMOUNT, "slot", required=True)
BY = Word("by", NAME, offer=anyone)
STATUS = Word("status", NAME, "slot", required=True, offer=_offer_statuses)
TURNS = Word("turns", Number(1, 1000), "slot")
CUSTOM = Word("custom", FLAG)


def _damage(p: Play, command: Command) -> Result:
    by = p.who(command[BY]) if BY in command else None

    def damage(who: Character) -> Result:
        require_alive(who)
        if by:
            p.emit("hp.damaged-by", who=who, amount=command[POINTS], by=by)
        else:
            p.emit("hp.damaged", who=who, amount=command[POINTS])
        harm(p, who, command[POINTS], by=by)
        return {"hp": who.hp}

    return for_each(p, command, damage)


def _heal(p: Play, command: Command) -> Result:
    def mend(who: Character) -> Result:
        heal(p, who, command[POINTS])
        return {"hp": who.hp}

    return for_each(p, command, mend)


def status_to_give(view: View, who: Character, command: Command) -> str:
    typed = command[STATUS]
    if command.get(CUSTOM):
        known = {fold(name): name for name in (*who.statuses, *view.game.statuses)}
        known |= {rule.japanese: name for name, rule in view.game.statuses.items()}
        return known.get(fold(typed), typed)
    try:
        return statuses.status_called(view.game.statuses, typed, who.statuses)
    except Refusal as refusal:
        raise Refusal("condition.unknown", reason=refusal.phrase) from None


def give_status(p: Play, command: Command) -> Result:
    def give(who: Character) -> None:
        require_alive(who)
        statuses.give(p, who, status_to_give(p, who, command), command.get(TURNS))

    return for_each(p, command, give, bestiary=True)


def status_to_cure(view: View, command: Command) -> str:
    held = [status for who in view.sheets(command[GROUP]) for status in who.statuses]
    return statuses.status_called(view.game.statuses, command[STATUS], held)


def cure_status(p: Play, command: Command) -> Result:
    """In a group, those who do not have the status are passed over."""
    status, group = status_to_cure(p, command), p.sheets(command[GROUP])
    if not any(who.has(status) for who in group):
        raise Refusal("condition.not-held", who=group, status=statuses.status_label(p, status))

    def cure(who: Character) -> Result:
        if who.has(status):
            statuses.end(p, who, status)
        return {"hp": who.hp}

    return for_each(p, command, cure, bestiary=True)


GIVE = Verb("status", (GROUP, STATUS, TURNS, CUSTOM), give_status)
CURE = Verb("cure", (GROUP, STATUS.offered(_offer_held)), cure_status)
VERBS = (Verb("damage", (GROUP, POINTS, BY), _damage), Verb("heal", (GROUP, POINTS), _heal), GIVE, CURE)
