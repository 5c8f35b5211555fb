"""Hero points after the roll, and the scenarios that refill them (3-1)."""

from aoe_tui.core.context import Play
from aoe_tui.core.grammar.arguments import Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.grammar.value_types import Number
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.rules import resource_pools
from aoe_tui.core.rules.contests import graded
from aoe_tui.core.verbs.session import NEXT
from aoe_tui.games.verse.checks import lifted
from aoe_tui.games.verse.contest import leaders, settle_contest
from aoe_tui.games.verse.magic import settle_casting
from aoe_tui.games.verse.sheet import Sheet, board

POINTS = Word("points", Number(1), "slot", offer=lambda view, command: Offer(1, asks=True))


def _hero(p: Play[Sheet], command: Command) -> Result:
    who, count, own = p.who(command[WHO]), command.either(POINTS, 1), board(p)
    last, casting = who.sheet.last, own.casting
    entrants = own.contest if last == "contest" else [casting.caster, casting.resistance] if casting else []
    ids = {each.who for each in entrants if each}
    is_intact = who.id in ids and ids <= {each.id for each in p.state.roster}
    if last is None or (last in ("contest", "casting") and not is_intact):
        raise Refusal("hero.nothing", who=who)
    resource_pools.spend(p, who, "hep", count)
    if last != "contest" and last != "casting":
        who.sheet.last = degree = lifted(last, count)
        p.emit("hero.lifts", who=who, degree=label("degree", degree))
        return graded(degree)
    next(each for each in reversed(entrants) if each and each.who == who.id).spent += count
    if last == "casting" and casting:
        return settle_casting(p, casting, Command(command.verb))
    return settle_contest(p, own.contest, leaders(p, own.contest))


def _scenario(p: Play[Sheet], command: Command) -> Result:
    board(p).scenario += 1
    for who in p.state.everyone:
        who.sheet.hep, who.sheet.last = who.sheet.max_hep, None
    p.emit("hero.scenario", number=board(p).scenario)
    return {"scenario": board(p).scenario}


VERBS = (Verb("hero", (WHO, POINTS), _hero), Verb("scenario", (NEXT,), _scenario))
