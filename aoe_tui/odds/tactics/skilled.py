"""Tactics that play to win, by rules of thumb. docs/reference/forecasts.md lists them."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Literal

from aoe_tui.core.context import View
from aoe_tui.core.game import Picker
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.model.character import Character, Side
from aoe_tui.core.model.offer import Offer
from aoe_tui.core.model.state import Fight
from aoe_tui.core.rules.fight.moves import Usable
from aoe_tui.core.rules.skills.effects import is_harmful
from aoe_tui.odds.tactics import using
from aoe_tui.odds.tactics.appraisal import appraise
from aoe_tui.odds.tactics.attacking import Plan, best_attack, best_defence, with_one_more
from aoe_tui.odds.tactics.offers import is_worth_taking
from aoe_tui.odds.tactics.situation import Situation
from aoe_tui.odds.tactics.using import Use

HEALING_BIAS = 1.25
"""Healing wins a close call with attacking."""
LIKELY_TO_FINISH = 0.5


class SkilledTactics:
    """One side's tactics in one fight."""

    def __init__(self, view: View, side: Side, pick: Picker) -> None:
        self._view = view
        self._side = side
        self._pick = pick
        self._last_used: dict[tuple[int, str], int] = {}
        """The round in which each skill or item was last used, by its user's id and its name."""

    def prepare(self) -> Iterator[Command]:
        """Use everything that can be used now and helps, once each."""
        for who in self._view.state.standing(self._side):
            while who.up and (use := self._use_without_action(self._situation(), who, "prep")):
                yield self._record_use(who, use)

    def act(self, who: Character) -> Command:
        """Use what takes no action; then heal, set up or attack, whichever gains most."""
        situation = self._situation()
        fighter = situation.fighter(who)
        if fighter.usable and (use := self._use_without_action(situation, who, "free")):
            return self._record_use(who, use)
        attack = best_attack(situation, who)
        if attack is None:
            return self._view.game.choose(self._view, who, self._pick)
        if fighter.usable:
            return self._instead_of(attack, situation, who)
        return attack.command

    def has_a_choice_of_defence(self, who: Character) -> bool:
        """Return whether they have more than one way to defend."""
        return len(appraise(self._view, who).defences) > 1

    def defend(self, who: Character) -> Command:
        """Spend on a defence as far as the hit is worth it."""
        situation = self._situation()
        if len(situation.fighter(who).defences) == 1:
            return Command("defend")
        return best_defence(situation, who)

    def take(self, offers: Sequence[Offer]) -> Offer | None:
        """Take the first offer that helps."""
        situation = self._situation()
        return next((offer for offer in offers if is_worth_taking(situation, offer)), None)

    def _situation(self) -> Situation:
        return Situation(self._view, self._side)

    def _use_without_action(
        self, situation: Situation, who: Character, when: Literal["prep", "free"]
    ) -> Use | None:
        """Return something that takes no main action, and helps."""
        for usable in self._at_hand(situation, who, when):
            uses = using.ways_to_use(situation, who, usable)
            ranked = [(self._gain(situation, who, use), use) for use in uses]
            ranked = [(gain, use) for gain, use in ranked if gain > 0 or self._is_boon(use)]
            if ranked and situation.may_pay_for(who, usable.ability):
                return max(ranked, key=itemgetter(0))[1]
        return None

    def _is_boon(self, use: Use) -> bool:
        """Return whether it plainly helps, in a way that may show in no estimate, such as speed."""
        ability = use.ability
        receiver = use.receivers[0]
        if not (ability.boost or ability.gives) or using.has_received(receiver, ability):
            return False
        return is_harmful(self._view, ability) != (receiver.side == self._side)

    def _instead_of(self, attack: Plan, situation: Situation, who: Character) -> Command:
        """Return the use of a main action that gains more than their attack, or else that."""
        fighter = situation.fighter(who)
        best = attack
        chance = fighter.against(situation.fighter(situation.opponents[0])).chance
        actions = with_one_more(situation, chance)
        best_gain = situation.output(fighter, situation.opponents) * actions
        chosen: Use | None = None
        may_finish = self._may_finish(situation, who)
        for usable in self._at_hand(situation, who, "action"):
            for use in using.ways_to_use(situation, who, usable):
                if use.ability.deals:
                    plan = using.harm_done(situation, who, use)
                    if plan.worth > best.worth and situation.may_pay_for(who, usable.ability):
                        best = plan
                elif not may_finish:
                    gain = self._gain(situation, who, use)
                    if gain > best_gain and situation.may_pay_for(who, usable.ability):
                        best_gain = gain
                        chosen = use
        return self._record_use(who, chosen) if chosen else best.command

    def _may_finish(self, situation: Situation, who: Character) -> bool:
        """Return whether their attack is likely to fell the last opponent."""
        if len(situation.opponents) > 1:
            return False
        [last] = situation.opponents
        matchup = situation.fighter(who).against(situation.fighter(last))
        return matchup.damage >= last.hp and matchup.chance >= LIKELY_TO_FINISH

    def _gain(self, situation: Situation, who: Character, use: Use) -> float:
        """Return the damage that a use adds or averts."""
        ability = use.ability
        gain = 0.0
        if ability.heal:
            gain += HEALING_BIAS * using.turns_saved(situation, who, use)
        if ability.deals:
            gain += using.harm_done(situation, who, use).worth
        if using.sets_up(ability):
            gain += using.lasting_gain(situation, who, use)
        return gain

    def _at_hand(self, situation: Situation, who: Character, when: str) -> list[Usable]:
        """Return what they can use at such a time.

        What takes no action is used at most once in a round, and what lasts only once in a fight,
        so that a free skill is not stacked without end.
        """
        if not situation.opponents:
            return []
        at_hand = []
        for usable in situation.fighter(who).usable:
            ability = usable.ability
            if when not in usable.when:
                continue
            last_used = self._last_used.get((who.id, ability.name))
            can_recur = ability.heal or ability.deals or ability.cures or ability.turns is not None
            is_too_soon = when != "action" and last_used == self._fight.round
            if last_used is None or (can_recur and not is_too_soon):
                at_hand.append(usable)
        return at_hand

    def _record_use(self, who: Character, use: Use) -> Command:
        """Note the round in which they make a use, and return its command."""
        self._last_used[who.id, use.ability.name] = self._fight.round
        return use.command

    @property
    def _fight(self) -> Fight:
        assert self._view.state.fight
        return self._view.state.fight
