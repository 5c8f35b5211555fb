"""Scenes and narrative points (3.8, 3.14-11)."""

from dataclasses import replace

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.common import GROUP, SUCCESS, WHO, anyone, for_each, naming
from aoe_tui.core.grammar.value_types import FLAG, NAME, NAMES, NUMBER, TEXT
from aoe_tui.core.messages import Refusal
from aoe_tui.core.rules.health import require_alive, require_attending
from aoe_tui.core.verbs.tables import TABLE, rolls_table, run_table
from aoe_tui.games.aoe.board import Scene, board
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, stat
from aoe_tui.games.aoe.checks.arguments import check_words
from aoe_tui.games.aoe.checks.attempt import judged, make, plan
from aoe_tui.games.aoe.checks.narrative import charge


def _usual_cast(view: View[Sheet]) -> list[Actor]:
    return [who for who in view.state.roster if who.side == "party" and not (who.gone or who.away)]


def _offer_cast(view: View[Sheet], command: Command) -> Offer:
    others = [who for who in view.state.roster if who.kind in ("npc", "boss") and not who.gone]
    usual = _usual_cast(view)
    return Offer(tuple(who.name for who in usual), naming(usual + others), ticks=True)


TITLE = Word("title", TEXT, topic="scene-title", offer=lambda view, command: Offer(asks=True))
CAST = Word("members", NAMES, "slots", topic="cast", offer=_offer_cast)
SEALED = Word("sealed", FLAG)
CLOSE = Word("close", FLAG, offer=lambda view, command: Offer() if board(view).scene else None)
CHANGE = Word("change", NUMBER, "slot", required=True, offer=lambda view, command: Offer(-1, asks=True))
VS = Word("vs", NUMBER, topic="obstacle", offer=lambda view, command: Offer(asks=True))
BY = Word("by", NAME, topic="table-roller", offer=anyone)


def _scene(p: Play[Sheet], command: Command) -> None:
    for who in p.state.roster:
        who.sheet.tonight.narrative = 0
    if command.get(CLOSE):
        _open_scene(p)
        board(p).scene = None
        p.emit("scene.closes")
        return
    cast = p.several(command[CAST]) if command.get(CAST) else _usual_cast(p)
    for who in cast:
        require_alive(who)
        require_attending(who)
    board(p).scene = scene = Scene(
        [who.id for who in cast], command.either(TITLE, ""), command.either(SEALED, False)
    )
    p.meet(*cast)
    p.emit("scene.opens" if scene.title else "scene.untitled", title=scene.title)
    p.emit("scene.cast", people=cast)
    if scene.sealed:
        p.emit("scene.sealed")
    for who in cast:
        who.sheet.tonight.narrative = max(0, 1 + stat(who, "narrative")) if who.kind == "pc" else 0
        for partner in who.sheet.gifts_due:
            p.emit("bond.gift", who=who, partner=partner)
        who.sheet.gifts_due = ()


def _open_scene(view: View[Sheet]) -> Scene:
    if (scene := board(view).scene) is None:
        raise Refusal("scene.none")
    return scene


def _narrative(p: Play[Sheet], command: Command) -> Result:
    def change(who: Actor) -> Result:
        tonight = who.sheet.tonight
        if tonight.narrative + command[CHANGE] < 0:
            raise Refusal("narrative.short", who=who, has=tonight.narrative)
        tonight.narrative += command[CHANGE]
        p.emit("narrative.changed", who=who, change=command[CHANGE], left=tonight.narrative)
        return {"narrative": tonight.narrative}

    return for_each(p, command, change)


def _leave(p: Play[Sheet], command: Command) -> Result:
    """Free if nothing stands in the way, and otherwise a speed check against the GM's number."""
    scene, who = _open_scene(p), p.who(command[WHO])
    if who.id not in scene.members:
        raise Refusal("scene.outsider", who=who)
    if scene.sealed:
        raise Refusal("scene.no-way-out")
    if p.state.running and p.state.is_present(who):
        raise Refusal("scene.fighting", who=who)
    result: Result = {"success": True}
    if VS in command:
        result = judged(p, attempt := plan(p, who, "speed", command), make(p, attempt), command[VS])
    if result["success"]:
        scene.members.remove(who.id)
        who.sheet.tonight.narrative = 0
        p.emit("scene.leaves", who=who)
    return result


def _table(p: Play[Sheet], command: Command) -> Result:
    if BY in command and rolls_table(command):
        charge(p, p.who(command[BY]))
    return run_table(p, command)


_LEAVING = check_words(
    lambda view, command: plan(view, view.who(command[WHO]), "speed", command) if VS in command else None
)
VERBS = (
    Verb("scene", (TITLE, SEALED, CLOSE, CAST), _scene),
    Verb("narrative", (GROUP, CHANGE), _narrative),
    Verb("leave", (WHO, VS, *_LEAVING), _leave, _open_scene, rolls=True, gauge=SUCCESS),
    replace(TABLE.adding(BY), run=_table),
)
