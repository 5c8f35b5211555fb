"""`use`: using a skill or an item by itself, outside any attack or check."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.actions import AbilityTextRead, AbilityUsed
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result
from aoe_tui.core.grammar.common import ACTOR, WHO, combine_results, name_choices
from aoe_tui.core.grammar.list_types import PEOPLE
from aoe_tui.core.grammar.seat_words import KNOWN_PEOPLE, OWN_ABILITIES
from aoe_tui.core.grammar.value_types import NAME
from aoe_tui.core.grammar.verb import SeatRule, Verb
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Displayable, Refusal, message
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character, refs
from aoe_tui.core.rules.amounts import applies, needs_other
from aoe_tui.core.rules.boosts import scope_of
from aoe_tui.core.rules.counterattack import mark_of
from aoe_tui.core.rules.fight import actions, course
from aoe_tui.core.rules.fight.actions import ActionSlot
from aoe_tui.core.rules.fight.seat_limits import require_fair_aim
from aoe_tui.core.rules.fight.targets import opponents
from aoe_tui.core.rules.health import can_be_healed, require_alive, require_up
from aoe_tui.core.rules.skills import effects
from aoe_tui.core.rules.skills.plain_skills import require_untimed
from aoe_tui.core.verbs import use_targets

A = TypeVar("A", bound=NamedEffects)
"""A game's skills and items."""


WHAT = Argument("what", NAME, "slot", required=True, topic="ability", seat=OWN_ABILITIES)
TARGETS = Argument("targets", PEOPLE, "slot", topic="use-targets", seat=KNOWN_PEOPLE)


class UseRules(ABC, Generic[A]):
    """A game's rules for using skills and items. The game lists `verb` among its verbs."""

    @abstractmethod
    def owned(self, who: Character) -> Sequence[A]:
        """Return all of their skills and items that `use` can name."""

    @abstractmethod
    def choices(self, view: View, who: Character) -> Sequence[Choice]:
        """Return what they can use just now, for the form to list, the likeliest first."""

    @abstractmethod
    def takes_action(self, ctx: ActionContext, who: Character, thing: A) -> bool:
        """Return whether using this is a main action. Refuse it if it cannot be used now."""

    @abstractmethod
    def pay(self, ctx: ActionContext, who: Character, thing: A, slot: ActionSlot | None) -> None:
        """Take the cost of one use. `slot` is None if the use is not a main action."""

    def is_likely(self, view: View, who: Character, thing: A) -> bool:
        """Return whether the form may start on it. By default it may, unless it would be wasted."""
        targets = self._likely_targets(view, who, thing)
        receivers = [who] if thing.on == "self" else targets
        return not all(use_targets.is_wasted_on(receiver, thing) for receiver in receivers)

    def is_area(self, thing: A) -> bool:
        """Return whether it reaches a whole side. By default that is its `area`, if it has one."""
        return getattr(thing, "area", False)

    @property
    def verb(self) -> Verb:
        """The verb `use`, under these rules."""
        what = WHAT.with_prefill(self._prefill_what)
        targets = TARGETS.with_prefill(self._prefill_targets)
        seat = SeatRule(self._require_usable, self._aimed)
        return Verb("use", (ACTOR, what, targets), self._use, seat=seat)

    def _require_usable(self, view: View, pc: Character) -> None:
        if not self.choices(view, pc):
            raise Refusal("warning.nothing-to-use")

    def _aimed(self, view: View, pc: Character, command: Command) -> Command:
        """Return a seat's `use` with its target named. One on a whole side may name none."""
        thing = self._find(pc, command)
        require_untimed(thing)
        is_area = self.is_area(thing) or thing.on in ("allies", "opponents")
        names = command.get(TARGETS)
        targets = view.find_group(names) if names else self._default_targets(view, pc, thing)
        harms = use_targets.is_hostile(view, pc, thing, targets)
        require_fair_aim(view, pc, targets, harms=harms, is_area=is_area)
        if is_area and not names:
            return command
        return command.with_values(targets=tuple(target.name for target in targets))

    def _prefill_what(self, view: View, command: Command) -> Prefill:
        """List what they can use, and start on the first that is likely to be meant."""
        who = view.who(command[WHO])
        choices = self.choices(view, who)
        if not choices:
            return Prefill(note=self._nothing_to_use(view, who), focused=True)
        owned = {thing.name: thing for thing in reversed(self.owned(who))}
        for choice in choices:
            if self.is_likely(view, who, owned[choice.text]):
                return Prefill(choice.text, choices, focused=True)
        return Prefill(None, choices, note=message("warning.none-likely"), focused=True)

    def _nothing_to_use(self, view: View, who: Character) -> Displayable:
        """Say that they have nothing to use and, in preparation, which of their allies have."""
        fight = view.state.running
        if fight and fight.phase == "prep":
            allies = [ally for ally in view.state.standing(who.side) if self.choices(view, ally)]
            if allies:
                return message("warning.others-can-use", who=allies)
        return message("warning.nothing-to-use")

    def _prefill_targets(self, view: View, command: Command) -> Prefill:
        """Start on those whom it is probably meant for, and list all whom it can reach."""
        user = view.who(command[WHO])
        sides = [Choice("party"), Choice("foes")]
        try:
            thing = self._find(user, command)
        except Refusal:  # Nothing is chosen yet.
            return Prefill(choices=[*name_choices(view.state.standing()), *sides])
        choices = [*name_choices(use_targets.candidates(view, user, thing)), *sides]
        names = tuple(target.name for target in self._likely_targets(view, user, thing))
        return Prefill(names or None, choices)

    def _likely_targets(self, view: View, who: Character, thing: A) -> list[Character]:
        """Return whom the form starts on. Unlike a typed line, it picks one out of several."""
        if thing.on in (None, "other") and not self.is_area(thing):
            receiver = use_targets.likely_receiver(view, who, thing)
            return [receiver] if receiver else []
        try:
            return self._default_targets(view, who, thing)
        except Refusal:  # There is nobody for it to reach, or it takes a choice.
            return []

    def _find(self, who: Character, command: Command) -> A:
        return find(command[WHAT], [(owned.name, owned) for owned in self.owned(who)], "ability")

    def _default_targets(self, view: View, who: Character, thing: A) -> list[Character]:
        if thing.on in ("allies", "opponents"):
            receivers = effects.receivers(view, thing, scope_of(who))
            if not receivers:
                raise Refusal("use.nobody", who=who, name=thing.name)
            return receivers
        if self.is_area(thing):
            return _area_targets(view, who, thing)
        if thing.on == "other" or (thing.deals and not thing.on) or needs_other(thing):
            return [_sole_opponent(view, who, thing)]
        return [who]

    def _use(self, ctx: ActionContext, command: Command) -> Result:
        """Use a skill or an item on those named, or else on the user or on all in its area."""
        who = ctx.who(command[WHO])
        thing = self._find(who, command)
        require_untimed(thing)
        if thing.summon and not thing.reaches_someone:
            course.require_fight(ctx)
        if names := command.get(TARGETS):
            targets = ctx.find_group(names)
        else:
            targets = self._default_targets(ctx, who, thing)
        for involved in (who, *targets):
            require_alive(involved)
            actions.require_present(ctx, involved)
        targets = _eligible_targets(ctx, who, thing, targets)
        receivers = [who] if thing.on == "self" else targets
        if all(use_targets.is_wasted_on(receiver, thing) for receiver in receivers):
            ctx.warn(message("warning.wasted", name=thing.name, who=receivers))
        if not self.takes_action(ctx, who, thing):
            self._pay_and_apply(ctx, who, thing, targets, slot=None)
        elif slot := actions.begin(ctx, who):
            self._pay_and_apply(ctx, who, thing, targets, slot)
            actions.end(ctx, who)
        return combine_results([{"target": target.name, "hp": target.hp} for target in targets])

    def _pay_and_apply(
        self,
        ctx: ActionContext,
        who: Character,
        thing: A,
        targets: Sequence[Character],
        slot: ActionSlot | None,
    ) -> None:
        ctx.emit(AbilityUsed(who.ref, name=thing.name, targets=refs(targets)))
        self.pay(ctx, who, thing, slot)
        if thing.text:
            ctx.emit(AbilityTextRead(who.ref, name=thing.name, text=thing.text))
        effects.apply_used(ctx, thing, who, targets)


def _sole_opponent(view: View, who: Character, thing: NamedEffects) -> Character:
    """Return whom something that needs another is used on: a mark, or the only opponent."""
    if mark := mark_of(view, who):
        return mark
    standing = opponents(view, who)
    if len(standing) != 1:
        raise Refusal("use.whom", name=thing.name)
    return standing[0]


def _eligible_targets(
    ctx: ActionContext, who: Character, thing: NamedEffects, targets: list[Character]
) -> list[Character]:
    """Return the targets against whom its condition holds. With none, it needs `force`."""
    if thing.on == "other" and not any(target.up for target in targets):
        require_up(targets[0])
    eligible = [target for target in targets if applies(ctx, thing, scope_of(who, target))]
    if not eligible:
        ctx.refuse_unless_forced("use.condition", name=thing.name, condition=thing.if_)
    return eligible or targets


def _area_targets(view: View, who: Character, thing: NamedEffects) -> list[Character]:
    """Return whom an area skill or item reaches: the allies if it helps, or else the opponents.

    One with no effect to apply, such as one that is only text, may be used with no opponent up.
    """
    harmful = effects.is_harmful(view, thing)
    if thing.reaches_someone and not harmful:
        allies = [ally for ally in view.state.present(who.side) if not ally.gone]
        if thing.heal:
            allies = [ally for ally in allies if can_be_healed(view, ally)]
        return allies or [who]
    if standing := opponents(view, who):
        return standing
    if harmful:
        raise Refusal("use.nobody", who=who, name=thing.name)
    return [who]
