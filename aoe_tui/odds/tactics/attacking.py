"""A skilled fighter's choice of attack, and of defence."""

from math import ceil, sqrt
from typing import NamedTuple

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight.moves import Move
from aoe_tui.core.rules.skills.plain_skills import meets_condition
from aoe_tui.odds.tactics.appraisal import weakest
from aoe_tui.odds.tactics.situation import Situation

PRICE = 0.1
"""How much better an attack has to be for each thing that it uses up."""
UP_MARGIN = 1.25
"""How many times as good an attack has to be for an UP."""
KILL_BONUS = 1.3
STATUS_WORTH = 2
"""What giving a new status counts as, in damage."""
LONG_SHOT = 0.01
"""Any attack counts as at least this likely, as a critical can do what the mean cannot."""
WORTH_SPENDING_ON = 0.15
"""The least share of their HP that a defence has to save, on average, for each thing spent."""


class Plan(NamedTuple):
    """A move, and how much it is worth."""

    worth: float
    command: Command


class _Aim(NamedTuple):
    worth: float
    move: Move
    target: Character | None
    """None for an area attack."""


def progress(damage: float, hp: int) -> float:
    """Return how far some damage goes to fell someone, from 0 up. A felling blow counts extra."""
    if damage <= 0:
        return 0
    if damage >= hp:
        return KILL_BONUS
    return (damage / hp + 1 / ceil(hp / damage)) / 2


def danger_of(situation: Situation, opponent: Character) -> float:
    """Return how much felling an opponent is worth: the more they deal, the more.

    It is the same for all of a side, and changes slowly, so that they keep to one target.
    """
    if len(situation.opponents) == 1:
        return 1
    return sqrt(1 + situation.output(situation.fighter(opponent), situation.allies))


def with_one_more(situation: Situation, chance: float, *, meets_weakness: bool = False) -> float:
    """Return how many actions an attack is good for, counting any One More that it may earn."""
    state = situation.view.state
    if state.fight is None or state.fight.one_more:
        return 1
    if state.rules.one_more == "miss":
        return 2 - chance
    return 1 + chance if state.rules.one_more == "weakness" and meets_weakness else 1


def best_attack(situation: Situation, who: Character) -> Plan | None:
    """Return the attack that takes most danger off the table, or None if they have none."""
    aims = _aims(situation, who)
    best = max((aim for aim in aims if not aim.move.is_up), key=_for_its_price, default=None)
    with_up = max((aim for aim in aims if aim.move.is_up), key=_for_its_price, default=None)
    is_better = with_up and (best is None or with_up.worth > UP_MARGIN * best.worth)
    if is_better and situation.may_spend_up(who):
        best = with_up
    if best is None:
        return None
    values: dict[str, object] = {"who": who.name, **best.move.values, "declare": False}
    targets = [best.target] if best.target else situation.opponents
    values["targets"] = tuple([target.name for target in targets])
    return Plan(best.worth, Command("attack", values))


def _for_its_price(aim: _Aim) -> float:
    return aim.worth / (1 + PRICE * aim.move.spent)


def _aims(situation: Situation, who: Character) -> list[_Aim]:
    """Return each way to attack each likely target, and each area attack once."""
    fighter = situation.fighter(who)
    mark = counterattack.mark_of(situation.view, who)
    targets = weakest(situation.opponents)
    if mark and mark not in targets:
        targets = [mark, *targets[:-1]]
    crowd = len(situation.opponents) / len(targets)
    aims = []
    area_aims: dict[int, _Aim] = {}
    for target in targets:
        may_single_out = mark is None or target is mark
        danger = danger_of(situation, target)
        for move, chance, damage, is_weak in fighter.against(situation.fighter(target)).options:
            if not (move.area or may_single_out):
                continue
            if move.conditions and not _conditions_hold(situation, who, move, target):
                continue
            if move.gives and damage < target.hp and not all(map(target.has, move.gives)):
                damage = min(damage + STATUS_WORTH, target.hp - 0.5)
            worth = max(chance, LONG_SHOT) * progress(damage, target.hp) * danger
            worth *= with_one_more(situation, chance, meets_weakness=is_weak)
            if move.area:
                so_far = area_aims[id(move)].worth if id(move) in area_aims else 0
                area_aims[id(move)] = _Aim(so_far + worth * crowd, move, None)
            else:
                aims.append(_Aim(worth, move, target))
    return aims + list(area_aims.values())


def _conditions_hold(situation: Situation, who: Character, move: Move, other: Character) -> bool:
    return all(meets_condition(situation.view, who, skill, [other]) for skill in move.conditions)


def best_defence(situation: Situation, who: Character) -> Command:
    """Return the answer to the open attack that saves the most, for what it spends.

    An UP goes only on a hit that would fell them.
    """
    view = situation.view
    attack = view.state.attack
    moves = view.game.moves
    assert attack and moves
    strike = moves.as_rolled(view, attack.strike)
    by = view.state.characters[attack.strike.by]

    def loss(defence: Move) -> float:
        prospect = moves.prospect(strike, defence)
        share = min(1, prospect.damage / max(1, who.hp))
        return prospect.chance * share + WORTH_SPENDING_ON * defence.spent

    best, *others = situation.fighter(who).defences
    usual = moves.prospect(strike, best)
    least = loss(best)
    for defence in others:
        its_loss = loss(defence)
        if its_loss >= least or not _conditions_hold(situation, who, defence, by):
            continue
        if not defence.is_up or (usual.damage >= who.hp and situation.may_spend_up(who)):
            best = defence
            least = its_loss
    return Command("defend", {"who": who.name, **best.values})
