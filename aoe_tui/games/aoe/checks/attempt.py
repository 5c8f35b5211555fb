"""A check that someone means to make from their sheet, and what it comes to (3.4, 3.8, 3.9)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from aoe_tui.api import (
    FLAG,
    MOD,
    ActionSlot,
    Argument,
    Boost,
    Check,
    Command,
    Refusal,
    Rider,
    Term,
    View,
    cache_by_content,
    effects,
    expression_check,
    fixed,
    is_of_other,
    nonzero_terms,
    read_sum,
    sum_terms,
    typed_total,
    with_boosts,
)
from aoe_tui.games.aoe.character import damage, statuses
from aoe_tui.games.aoe.character.kit import Ability, Item, Purpose, Skill
from aoe_tui.games.aoe.character.orders import ORDER_LIST, Order, require_owned, sum_of
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, critical_from, stat
from aoe_tui.games.aoe.checks.dice import CONVERGE, GRAND, KUZE, OMIT, Hand, dice_of
from aoe_tui.games.aoe.checks.purposes import orders_used

USE = Argument("use", ORDER_LIST)
FIXED = Argument("fixed", FLAG)


class Payoff(Struct, frozen=True):
    """What a check brings if it succeeds. Only an attack uses `power` and `hits`."""

    power: int
    effects: list[Rider]
    hits: int


class Attempt(Struct, frozen=True):
    """A check that someone means to make, with all that they chose for it."""

    who: Actor
    purpose: Purpose
    command: Command
    slot: ActionSlot | None
    """The main action that it takes, if it takes one."""
    skills: Sequence[Skill]
    support: Sequence[tuple[Actor, Skill]]
    weapon: Item | None
    standing: tuple[Boost, ...] = ()
    """The boosts of their passives and equipment, and of anyone's auras."""
    against_other: tuple[Boost, ...] = ()
    """The boosts that they have only against whom the check is against. Power leaves them out."""
    always_on: Sequence[Ability] | None = None
    """What is on without being chosen, if that is not simply what their sheet has."""
    others: tuple[int, ...] = ()
    """The ids of those whom it is against, if any skill at the table could care."""
    rolled_rd: int = 0
    """What the dice of any `extra-rd` came to."""

    def others_in(self, view: View[Sheet]) -> list[Actor]:
        """Return those whom it is against."""
        return [view.state.characters[number] for number in self.others]

    @property
    def roller(self) -> Actor:
        """The roller with every boost that counts for the roll."""
        return with_boosts(self.who, self.standing + self.against_other)

    @property
    def main_action(self) -> bool:
        """Whether it counts as a main action. An attack always does."""
        return self.slot is not None or self.purpose == "attack"

    @property
    def stand_in(self) -> str | None:
        """The stat block's number or sum of dice that replaces the usual dice, if it has one."""
        if self.purpose == "attack":
            return self.who.sheet.hit
        if self.purpose == "evade":
            return self.who.sheet.evade
        if self.purpose == "speed":
            return self.who.sheet.initiative
        if self.purpose in ("craft", "romance") and self.command.get(FIXED):
            if self.who.kind == "pc":
                raise Refusal("check.fixed-pc", who=self.who)
            return str(stat(self.roller, self.purpose))
        return None

    @property
    def abilities(self) -> list[Ability]:
        """The skills and items that apply: support first, then the roller's own (3.9-2)."""
        candidates = self.who.sheet.always_on if self.always_on is None else self.always_on
        always_on = [ability for ability in candidates if not _is_weapon(ability)]
        if self.weapon:
            always_on.append(self.weapon)
        support_skills = [skill for _, skill in self.support]
        fitting = [ability for ability in always_on if ability.fits(self.purpose)]
        return [*support_skills, *self.skills, *fitting]

    @property
    @cache_by_content
    def worked_out(self) -> tuple[Check, Payoff]:
        """Its `check` and its `payoff`, which are cached together as both take long to look up."""
        return self._check(), self._payoff()

    @property
    def check(self) -> Check:
        """Its dice, the terms that are added to them, and what statuses do to the total."""
        return self.worked_out[0]

    @property
    def payoff(self) -> Payoff:
        """What it brings if it succeeds."""
        return self.worked_out[1]

    def _payoff(self) -> Payoff:
        abilities = self.abilities
        attacker = with_boosts(self.who, self.standing)
        power = sum_terms(damage.power(attacker, self.weapon, abilities))
        riders = [self._rider(ability) for ability in abilities]
        riders = [rider for rider in riders if _does_anything(rider)]
        return Payoff(power, riders, max((ability.hits for ability in abilities), default=1))

    def _rider(self, ability: Ability) -> Rider:
        """Return what a skill or an item does once the check has come out.

        Items other than an attack's weapon only add to a hit's sum. A boost that stands, and a
        power that is a plain number, are counted already.
        """
        owner = next((ally for ally, skill in self.support if skill is ability), self.who)
        is_wielded = ability is self.weapon and self.purpose == "attack"
        if isinstance(ability, Skill) or is_wielded:
            rider = effects.rider_of(ability, owner)
        else:
            rider = Rider(holder=owner.id, name=ability.name, if_=ability.if_)
        if not is_of_other(ability.if_):
            rider.if_ = ""  # It was judged before the roll.
        if ability.boost_stands:
            rider.boost = {}
        attacks = self.purpose == "attack"
        rider.power = ability.power if attacks and isinstance(ability.power, str) else 0
        rider.pierce = attacks and ability.pierce
        # Protection that names no check is the holder's own.
        protects = self.purpose == "evade" or (attacks and (ability.for_ or is_wielded))
        rider.protection = ability.protection if protects else 0
        return rider

    @property
    def orders(self) -> list[Order]:
        """The orders whose numbers and RD it uses. The GM can name them with `use=`."""
        owned = self.who.sheet.orders
        if USE in self.command:
            require_owned(USE.key, self.command[USE], owned)
            return list(self.command[USE])
        return orders_used(owned, self.purpose, self.skills)

    @property
    def rd(self) -> int:
        """The RD of its orders, skills, items and boosts, before paralysis holds any back."""
        extra_rd = self.rolled_rd + sum(fixed(ability.extra_rd) for ability in self.abilities)
        orders = self.orders
        if orders:
            extra_rd += self.roller.boost("rd")
        return max(0, self.who.sheet.rd_on(orders) + extra_rd)

    @property
    def hand(self) -> Hand:
        """What the roller brings to its dice."""
        sheet = self.who.sheet
        orders = self.orders
        return Hand(
            orders=sheet.orders,
            rd=statuses.usable_rd(self.who, self.rd, main_action=self.main_action),
            rd_on_one=max((sheet.rd_on([order]) for order in orders), default=0),
            adapt=stat(self.roller, "adapt"),
            critical=critical_from(self.roller),
        )

    def _check(self) -> Check:
        stand_in = self.stand_in
        if stand_in is None:
            dice = dice_of(self.hand, self.command)
            terms = dice.terms + self._sheet_terms()
        else:
            self._refuse_rd_options(stand_in)
            dice = read_sum(stand_in)
            terms = dice.terms
        check = replace(
            dice,
            terms=terms + self._modifiers(),
            steps=statuses.last_steps(self.roller, self.purpose),
            given=typed_total(self.command),
        )
        for ability in self.abilities:
            if isinstance(ability.mod, str):
                check = check.plus(expression_check(ability.mod, ability.name))
        return check

    def _sheet_terms(self) -> tuple[Term, ...]:
        """Return what the sheet adds: speed, or the orders and any craft or romance value."""
        if self.purpose == "speed":
            return (Term(statuses.full_speed(self.roller), "speed"),)
        terms = [Term(sum_of(self.orders), "orders")]
        if self.purpose in ("craft", "romance"):
            terms.append(Term(stat(self.roller, self.purpose), self.purpose))
        return nonzero_terms(*terms)

    def _modifiers(self) -> tuple[Term, ...]:
        """Return what skills, items, boosts and the GM add, to a stand-in as well."""
        ability_terms = [Term(fixed(ability.mod), name=ability.name) for ability in self.abilities]
        boost = Term(self._boost(), "boost")
        return nonzero_terms(*ability_terms, boost, Term(self.command.get(MOD, 0), "mod"))

    def _boost(self) -> int:
        """Return the boost to this check. A rolled speed check has its own in the speed term."""
        if self.purpose == "attack":
            return stat(self.roller, "hit")
        if self.purpose == "evade":
            return stat(self.roller, "evade")
        if self.purpose == "speed" and self.stand_in:
            return stat(self.roller, "speed") - self.who.sheet.base("speed")
        return 0

    def _refuse_rd_options(self, stand_in: str) -> None:
        """Refuse the options that work on RD, since a stand-in rolls none."""
        for argument in (CONVERGE, GRAND, KUZE, OMIT):
            if self.command.values.get(argument.key):
                raise Refusal("check.stand-in", who=self.who, key=argument.key, value=stand_in)


def _is_weapon(ability: Ability) -> bool:
    return isinstance(ability, Item) and ability.weapon


def _does_anything(rider: Rider) -> bool:
    return bool(rider.reaches_someone or rider.changes_the_hit or rider.summon or rider.becomes)
