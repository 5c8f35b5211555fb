"""What this game adds to `attack`, `defend` and `flee`."""

from dataclasses import replace
from typing import Any

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Word
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.grammar.value_types import NONE
from aoe_tui.core.messages import Refusal
from aoe_tui.core.verbs.attack import attack_verbs, defender_in
from aoe_tui.core.verbs.moves import FINISH, FLEE, GUARDING, VICTIM, deal_finishing_blow, finishing
from aoe_tui.games.aoe.character import statuses
from aoe_tui.games.aoe.character.sheet import Sheet
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.checks.arguments import check_words, main_action
from aoe_tui.games.aoe.checks.attempt import WEAPON, Attempt, plan
from aoe_tui.games.aoe.combat.attack import ABSORB


def _offer_weapon(view: View[Sheet], command: Command) -> Offer | None:
    sheet = view.who(command[WHO]).sheet
    names = [item.name for item in sheet.items if item.weapon and item.count]
    return Offer(sheet.weapon and sheet.weapon.name, [*map(Choice, (*names, NONE))]) if names else None


def _defending(prefix: str) -> list[Word[Any]]:
    def evading(view: View[Sheet], command: Command) -> Attempt | None:
        who = defender_in(view, command)
        return (
            plan(view, who, "evade", command.part(prefix))
            if who and not statuses.bar_to_evading(who)
            else None
        )

    def absorbing(view: View[Sheet], command: Command) -> Offer | None:
        who = defender_in(view, command)
        return Offer(False) if who and who.has(Status.ABSORB) else None

    return [*check_words(evading, prefix), ABSORB.prefixed(prefix).offered(absorbing)]


def _finish(p: Play[Sheet], command: Command) -> None:
    """No main action, but once a turn (3.12), and never on a PC (3.13)."""
    if (victim := p.who(command[VICTIM])).kind == "pc":
        raise Refusal("finish.pc", who=victim)
    by, victim = finishing(p, command)
    if fight := p.state.running:
        if by.id in fight.finishers:
            p.object("finish.once", who=by)
        fight.finishers.append(by.id)
    deal_finishing_blow(p, by, victim)


VERBS = (
    GUARDING,
    replace(FINISH, run=_finish),
    *attack_verbs([WEAPON.offered(_offer_weapon), *check_words(main_action("attack"))], _defending),
    FLEE.adding(*check_words(main_action("speed"))),
)
