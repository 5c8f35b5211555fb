"""An attack, from choosing its targets to the One More that it may earn."""

from collections.abc import Sequence

from aoe_tui.core import effects
from aoe_tui.core.character import Character, other
from aoe_tui.core.fight import actions, counterattack, one_more
from aoe_tui.core.fight.blows import Blow, Strike
from aoe_tui.core.grammar.common import WHO, listed, naming
from aoe_tui.core.grammar.kinds import NAMES
from aoe_tui.core.grammar.words import Command, Offer, Result, Verb, Word
from aoe_tui.core.harm import harm, require_alive, require_up, settle
from aoe_tui.core.names import fold
from aoe_tui.core.phrase import Refusal
from aoe_tui.core.play import Play, View
from aoe_tui.core.roll import total

DEFENDER = "def-"


def opponents(view: View, who: Character) -> list[Character]:
    return view.state.standing(other(who.side))


def likely_target(view: View, by: Character) -> Character | None:
    """The mark, else the last target, else the first opponent."""
    standing = opponents(view, by)
    last = [who for who in standing if who.id == by.last_target]
    return counterattack.marked(view, by) or next(iter(last + standing), None)


def _offer_targets(view: View, command: Command) -> Offer:
    by = view.who(command[WHO])
    choices, likely = naming(opponents(view, by)), likely_target(view, by)
    if view.game.covers_area(view, by, command):
        return Offer(tuple(choice.text for choice in choices), choices, asks=True)
    return Offer(likely and (likely.name,), choices, asks=True)


TARGETS = Word("targets", NAMES, "slot", offer=_offer_targets)


def targets_of(view: View, by: Character, command: Command) -> list[Character]:
    if names := command.get(TARGETS):
        fallen = [who for name in names if fold(name) in ("party", "foes") for who in view.several([name])]
        return [who for who in view.several(names) if who.up or who not in fallen]
    standing = opponents(view, by)
    if standing and view.game.covers_area(view, by, command):
        return standing
    if mark := counterattack.marked(view, by):
        return [mark]
    if len(standing) > 1:
        raise Refusal("attack.whom", who=by, names=standing)
    return standing


def _vet_targets(p: Play, by: Character, targets: Sequence[Character], command: Command) -> None:
    if not targets:
        raise Refusal("attack.nobody", who=by)
    for target in targets:
        require_alive(target)
        actions.require_present(p, target)
        if target is by:
            raise Refusal("attack.self", who=by)
        if not target.up:
            raise Refusal("attack.downed", who=target)
    if len(targets) == 1 and not p.game.covers_area(p, by, command):
        counterattack.respect_mark(p, by, targets[0])


def _attack(p: Play, command: Command) -> Result:
    by = p.who(command[WHO])
    require_up(by)
    targets = targets_of(p, by, command)
    slot = actions.begin(p, by)
    _vet_targets(p, by, targets, command)
    if slot is None:
        unharmed = [_outcome(target, hit=False, damage=0) for target in targets]
        return {**listed(unharmed), "total": None, "def-total": None, "one-more": False}
    by.last_target = targets[0].id
    strike = p.game.strike(p, by, command, slot)
    if means := [*strike.skills, *filter(None, [strike.weapon])]:
        p.emit("attack.made-with", who=by, targets=targets, means=means, roll=strike.roll)
    else:
        p.emit("attack.made", who=by, targets=targets, roll=strike.roll)
    # Every defence is rolled before any blow lands, so that the dice of what a hit sets off come last.
    blows = [p.game.answer(p, strike, target, command.part(DEFENDER)) for target in targets]
    outcomes = [_land(p, strike, target, blow) for target, blow in zip(targets, blows, strict=True)]
    if any(blow.outcome == "hit" for blow in blows):
        for each in strike.effects:
            effects.apply(p, effects.on_attacker(each), by)
    actions.end(p, by)
    earned = slot.source != "one-more" and one_more.award(p, strike, blows)
    return {
        **listed(outcomes),
        "total": strike.roll.total,
        "critical": strike.roll.critical,
        "fumble": strike.roll.fumble,
        "def-total": blows[0].defence,
        "one-more": earned,
    }


def _land(p: Play, strike: Strike, target: Character, blow: Blow) -> Result:
    damage = max(0, total(blow.damage))
    p.hint("hint.hit", who=target, sum=blow.damage, damage=damage, hp=target.hp)
    p.events.append(blow.answer)
    if blow.outcome == "hit":
        p.emit("attack.hit", sum=blow.damage, damage=damage)
        harm(p, target, damage, by=p.state.characters[strike.by])
        for each in strike.effects:
            effects.apply(p, effects.on_target(each), target)
        settle(p, target)
        return _outcome(target, hit=True, damage=damage)
    if blow.outcome == "draw":
        p.emit("attack.draw")
    else:
        p.emit("attack.missed")
    return _outcome(target, hit=False, damage=0)


def _outcome(target: Character, *, hit: bool, damage: int) -> Result:
    return {"target": target.name, "hit": hit, "damage": damage, "hp": target.hp}


ATTACK = Verb("attack", (WHO, TARGETS), _attack, rolls=True)
