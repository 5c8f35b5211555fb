"""The bundles of skills and support that are worth trying on a check.

Sixteen skills can be combined in 65,536 ways. But what they bring only adds up, and more of it
never hurts. So the bundles are built one skill at a time, and one is dropped as soon as another of
its price and its orders is at least as good in every respect: adding more cannot change that.
Skills that bring more than numbers have traits, and only bundles of the same traits are compared.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from aoe_tui.api import fixed
from aoe_tui.games.aoe.character.kit import Skill
from aoe_tui.games.aoe.character.orders import Order, main_orders
from aoe_tui.games.aoe.character.sheet import Actor
from aoe_tui.games.aoe.checks.attempt import Attempt
from aoe_tui.games.aoe.checks.dice import GRAND_CONVERGENCE

MAX_GROUPS = 4000

Pick: TypeAlias = tuple[Actor, Skill]
"""A skill that could join a check, with its owner: the roller, or a supporter."""


class Bundle(Struct, frozen=True):
    """Some picks for one check, and what they come to."""

    chosen: tuple[int, ...] = ()
    """The index of each among the picks."""
    mod: int = 0
    power: int = 0
    rd: int = 0
    """The RD that it adds to the roll, less those that it is paid with."""
    spare_rd: int = 0
    """What is left to pay for more with, in the order that skills are being paid from."""
    paid_rd: int = 0
    """All the RD that it costs, the supporters' included."""


class Group(NamedTuple):
    """What bundles must have in common for their numbers alone to decide between them."""

    ups: int = 0
    paid_skills: int = 0
    """How many of the skills take RD or one of a limited number of uses."""
    effect: Hashable = None
    """What else the roller's skills decide, such as the orders that are used."""
    drained: tuple[Order, ...] = ()
    """The roller's orders that it leaves with too few RD for the grand convergence they allowed."""
    traits: tuple[str, ...] = ()
    """The traits of its skills, sorted."""
    power: int | None = None
    """Its power, if more of that may do harm."""


Groups: TypeAlias = dict[Group, list[Bundle]]


class TooManyGroups(Exception):
    """The picks have so many traits that hardly any two bundles can be compared."""


class Bundler:
    """Builds the bundles of some picks for one check."""

    def __init__(
        self,
        attempt: Attempt,
        picks: Sequence[Pick],
        traits: Sequence[str],
        *,
        power_may_hurt: bool,
    ) -> None:
        """`traits` has each pick's trait, which is empty if it has none."""
        self._traits = traits
        self._power_may_hurt = power_may_hurt
        self._attempt = attempt
        self._picks = picks

    def own_skills(self, bundle: Bundle) -> list[Skill]:
        """Return the roller's skills in a bundle, in the order of their sheet."""
        picks = [self._picks[index] for index in sorted(bundle.chosen)]
        return [skill for owner, skill in picks if owner is self._attempt.who]

    def support(self, bundle: Bundle) -> list[Pick]:
        """Return the support in a bundle."""
        picks = [self._picks[index] for index in sorted(bundle.chosen)]
        return [(owner, skill) for owner, skill in picks if owner is not self._attempt.who]

    def kind_of(self, bundle: Bundle) -> tuple[tuple[str, ...], int | None]:
        """Return a bundle's traits, and its power if more of that may do harm."""
        traits = sorted([self._traits[index] for index in bundle.chosen if self._traits[index]])
        return tuple(traits), bundle.power if self._power_may_hurt else None

    def free_bundle(self, skills: Sequence[Skill]) -> Bundle:
        """Return the bundle of these skills of the roller's, which cost nothing."""
        bundles = [Bundle()]
        for index, (owner, skill) in enumerate(self._picks):
            if owner is self._attempt.who and skill in skills:
                bundles = self._with_pick(bundles, index)
        return bundles[0]

    def best_bundles(self, check_stop: Callable[[], None]) -> Groups:
        """Return the affordable bundles that no other in their group beats.

        The picks that are paid from one order are added together, and what that order has left is
        forgotten after them. Far fewer bundles then differ.
        """
        unpaid = []
        by_payer: defaultdict[tuple[int, Order], list[int]] = defaultdict(list)
        for index, (owner, skill) in enumerate(self._picks):
            if skill.order and skill.cost:
                by_payer[owner.id, skill.order].append(index)
            else:
                unpaid.append(index)

        groups = {Group(0, 0, self._effect([]), (), *self.kind_of(Bundle())): [Bundle()]}
        for (_, order), indexes in by_payer.items():
            owner, _ = self._picks[indexes[0]]
            available = owner.sheet.rd_on([order])
            for bundles in groups.values():
                bundles[:] = [replace(bundle, spare_rd=available) for bundle in bundles]
            for index in indexes:
                check_stop()
                self._add_pick(groups, index)
            allowed_grand = owner is self._attempt.who and available >= GRAND_CONVERGENCE
            groups = _without_spare_rd(groups, order if allowed_grand else None)
        for index in unpaid:
            check_stop()
            self._add_pick(groups, index)
        return groups

    def _add_pick(self, groups: Groups, index: int) -> None:
        """Add to the groups each of their bundles with one more pick, where that is of use."""
        grown: Groups = defaultdict(list)
        for group, bundles in groups.items():
            if extended := self._with_pick(bundles, index):
                grown[self._group_of(extended[0], group, index)] += extended
        for group, bundles in grown.items():
            groups[group] = _unbeaten(groups.get(group, []) + bundles)
        if len(groups) > MAX_GROUPS and (any(self._traits) or self._power_may_hurt):
            raise TooManyGroups

    def _with_pick(self, bundles: Sequence[Bundle], index: int) -> list[Bundle]:
        """Return these bundles with one more pick, except those that cannot pay for it."""
        attempt = self._attempt
        owner, skill = self._picks[index]
        cost = skill.cost if skill.order else 0
        power = fixed(skill.power) if attempt.purpose == "attack" else 0
        rd = fixed(skill.extra_rd)
        if cost and owner is attempt.who and skill.order in replace(attempt, skills=[skill]).orders:
            rd -= cost
        return [
            Bundle(
                (*bundle.chosen, index),
                bundle.mod + fixed(skill.mod),
                bundle.power + power,
                bundle.rd + rd,
                bundle.spare_rd - cost,
                bundle.paid_rd + cost,
            )
            for bundle in bundles
            if bundle.spare_rd >= cost
        ]

    def _group_of(self, bundle: Bundle, former: Group, index: int) -> Group:
        """Return the group of a bundle that was in `former` until it got one more pick."""
        owner, skill = self._picks[index]
        slot = self._attempt.slot
        ups, paid_skills, effect, drained, _, _ = former
        if skill.up:
            ups += 1
        if skill.cost or skill.uses is not None:
            paid_skills += 1
        if owner is self._attempt.who:
            effect = self._effect(self.own_skills(bundle))
            if slot and slot.source == "cut-in":
                ups += 1  # In a hasted action, every skill counts as UP (3.10).
        return Group(ups, paid_skills, effect, drained, *self.kind_of(bundle))

    def _effect(self, skills: Sequence[Skill]) -> Hashable:
        """Return what the roller's skills decide besides numbers, now or once more are added."""
        if self._attempt.purpose in ("speed", "purpose"):
            return None
        orders = replace(self._attempt, skills=skills).orders
        names_a_main = bool(main_orders(skill.order for skill in skills if skill.order))
        return tuple(orders), bool(skills), names_a_main, any(skill.area for skill in skills)


def _without_spare_rd(groups: Groups, grand_order: Order | None) -> Groups:
    """Forget what the paying order has left, except whether `grand_order` is drained by it."""
    regrouped: Groups = defaultdict(list)
    for group, bundles in groups.items():
        for bundle in bundles:
            new_group = group
            if grand_order and bundle.spare_rd < GRAND_CONVERGENCE:
                new_group = group._replace(drained=(*group.drained, grand_order))
            regrouped[new_group].append(replace(bundle, spare_rd=0))
    return {group: _unbeaten(bundles) for group, bundles in regrouped.items()}


def _unbeaten(bundles: list[Bundle]) -> list[Bundle]:
    """Drop each bundle that another matches in every number. Of equals, the earlier stays."""
    kept: list[Bundle] = []
    for bundle in sorted(bundles, key=attrgetter("mod", "power", "rd", "spare_rd"), reverse=True):
        power, rd, spare_rd = bundle.power, bundle.rd, bundle.spare_rd
        for other in reversed(kept):  # Each of these has at least its modifier.
            if other.power >= power and other.rd >= rd and other.spare_rd >= spare_rd:
                break
        else:
            kept.append(bundle)
    return kept
