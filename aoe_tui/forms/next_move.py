"""What the GM most likely means to do next in a fight, and to whom."""

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.fight import actions, order
from aoe_tui.core.rules.fight.targets import opponents
from aoe_tui.core.rules.health import in_need_of_healing
from aoe_tui.core.verbs.fight import default_members
from aoe_tui.core.verbs.recover import RECOVER, with_statuses_left


def next_actor(view: View, selected: Character | None) -> Character | None:
    """Return the selected character if they may act now, or else the first who may."""
    if selected and view.state.running and actions.slot_of(view, selected):
        return selected
    return next(iter(order.ready(view)), None)


def next_move(view: View, actor: Character | None) -> Command | None:
    """Return the command whose form Enter opens, or None once a fight has left nothing to do."""
    state = view.state
    if state.attack:
        return Command("defend")
    if actor:
        if not opponents(view, actor):  # The fight is held open for foes who have yet to come.
            return Command("join")
        verb = "pass" if view.game.why_pass(view, actor) else view.game.main_verb
        return Command(verb, {WHO.key: actor.name})
    if state.running:
        return Command("initiative")
    if state.fight is None:
        return Command("fight")
    if with_statuses_left(view):
        return Command(RECOVER.name)
    new_foes = [who for who in default_members(view, "foes") if who.id not in state.fight.members]
    return Command("fight") if new_foes and state.standing("party") else None


def likely_patient(view: View, verb: str, selected: Character) -> Character:
    """Return whom `heal` or `cure` starts on.

    That is the selected character if they need it, or else an ally who does, or else one of the
    party.
    """
    for people in ([selected], view.state.present(selected.side), view.state.present("party")):
        if verb == "heal":
            in_need = in_need_of_healing(view, people)
        else:
            in_need = [who for who in people if who.statuses and not who.gone]
        if in_need:
            return in_need[0]
    return selected
