"""The fight as one side sees it at one decision, and how it is likely to end."""

from functools import cached_property
from math import ceil, inf
from typing import NamedTuple

from aoe_tui.core.context import View
from aoe_tui.core.dice.spread import chance_above_zero
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character, Side, other_side
from aoe_tui.odds.tactics.appraisal import Fighter, appraise, sample

SAFE_CHANCE = 0.9
"""A side that is less likely than this to win without them needs its UP skills."""
_HOPELESS = 1e-6


class Task(NamedTuple):
    """How long one side would take to fell the other."""

    rounds: float
    variance: float


class Situation:
    """The two sides just now. It holds until the next command or skill."""

    def __init__(self, view: View, side: Side) -> None:
        self.view = view
        self.side = side
        self._fighters: dict[int, Fighter] = {}

    @cached_property
    def allies(self) -> list[Character]:
        """Those of the side who are up."""
        return self.view.state.standing(self.side)

    @cached_property
    def opponents(self) -> list[Character]:
        """Those of the other side who are up."""
        return self.view.state.standing(other_side(self.side))

    def fighter(self, who: Character) -> Fighter:
        """Return what someone can do."""
        fighter = self._fighters.get(who.id)
        if fighter is None:
            fighter = self._fighters[who.id] = appraise(self.view, who)
        return fighter

    def output(self, fighter: Fighter, targets: list[Character]) -> float:
        """Return the damage that a fighter's turn deals to one of these, on average."""
        some = sample(targets)
        outputs = [fighter.against(self.fighter(target)).output for target in some]
        return sum(outputs) / len(some) if some else 0

    def intake(self, fighter: Fighter, attackers: list[Character]) -> float:
        """Return the damage that a fighter takes from one of these attacking, on average."""
        some = sample(attackers)
        outputs = [self.fighter(attacker).against(fighter).output for attacker in some]
        return sum(outputs) / len(some) if some else 0

    @property
    def rounds_left(self) -> float:
        """Roughly how long the fight will go on."""
        return min(self._our_task.rounds, self._their_task.rounds)

    def may_spend_up(self, who: Character) -> bool:
        """Return whether they may use an UP. A PC does only if the side could lose without."""
        return who.kind != "pc" or self._chance_to_win < SAFE_CHANCE

    def may_pay_for(self, who: Character, ability: NamedEffects) -> bool:
        """Return whether a skill or an item costs no UP, or one that they may spend."""
        assert self.view.game.moves
        return not self.view.game.moves.is_up(ability) or self.may_spend_up(who)

    @cached_property
    def _chance_to_win(self) -> float:
        """The chance that this side fells the other first. It is half a round ahead, as it acts."""
        ours = self._our_task
        theirs = self._their_task
        if ours.rounds == inf:
            return 0
        if theirs.rounds == inf:
            return 1
        lead = theirs.rounds - ours.rounds + 0.5
        return chance_above_zero(lead, ours.variance + theirs.variance)

    @cached_property
    def _our_task(self) -> Task:
        return self._task(self.allies, self.opponents)

    @cached_property
    def _their_task(self) -> Task:
        return self._task(self.opponents, self.allies)

    def _task(self, attackers: list[Character], targets: list[Character]) -> Task:
        """Count the attacks that each target takes to fell, and share them among the attackers.

        In a close fight both sides dwindle, so each counts with its mean strength over the fight.
        """
        fighters = [self.fighter(attacker) for attacker in sample(attackers)]
        some_targets = sample(targets)
        if not (fighters and some_targets):
            return Task(inf if targets else 0, 0)
        area_reach = (len(targets) + 1) / 2
        attacks = 0.0
        variance = 0.0
        for target in some_targets:
            defender = self.fighter(target)
            hp = target.hp + self._later_hp.get(target.id, 0)
            felled_per_attack = 0.0
            chance = 0.0
            for fighter in fighters:
                matchup = fighter.against(defender)
                if matchup.damage:
                    share = matchup.chance / max(1, ceil(hp / matchup.damage))
                    felled_per_attack += share * area_reach if matchup.is_area else share
                    chance = max(chance, matchup.chance)
            if felled_per_attack < _HOPELESS:
                return Task(inf, 0)
            needed = len(fighters) / felled_per_attack
            attacks += needed
            variance += needed * (1 - chance) / chance
        for_all = len(targets) / len(some_targets)
        strength = (len(attackers) + 1) / 2
        return Task(attacks * for_all / strength, variance * for_all / strength**2)

    @cached_property
    def _later_hp(self) -> dict[int, int]:
        """The HP of the form that someone takes as they fall, by their id."""
        later = {}
        for held in self.view.skills.get("down", ()):
            ability = held.ability
            is_ahead = ability.becomes and held.is_still_held and ability.uses_left != 0
            if is_ahead and (form := self.view.called(ability.becomes or "")):
                later[held.holder.id] = form.max_hp
        return later
