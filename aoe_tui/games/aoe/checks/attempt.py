"""A check made from a sheet: planning it, paying for it and rolling it (3.4, 3.8, 3.9).

`plan_check` returns an `Attempt` and changes nothing, so forms can use it too. `pay_and_roll` then
makes the check, and `judge_check` or `apply_success` applies what a success brings.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from aoe_tui.api import (
    FLAG,
    MOD,
    ActionContext,
    ActionSlot,
    Argument,
    Check,
    Command,
    Effects,
    Message,
    Refusal,
    Result,
    Roll,
    Term,
    View,
    cache_by_content,
    effects,
    label,
    nonzero_terms,
    read_sum,
    require_up,
    sum_terms,
    typed_total,
)
from aoe_tui.games.aoe.character import costs, damage, statuses
from aoe_tui.games.aoe.character.events import ParalysisHeldBack
from aoe_tui.games.aoe.character.orders import ORDER_LIST, Order, require_owned, sum_of
from aoe_tui.games.aoe.character.sheet import Ability, Actor, Item, Purpose, Sheet, Skill, stat
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.checks.convergence import spend_convergences
from aoe_tui.games.aoe.checks.dice import CONVERGE, GRAND, KUZE, OMIT, Hand, dice_of
from aoe_tui.games.aoe.checks.events import CheckJudged, CheckMade, TieWon
from aoe_tui.games.aoe.checks.purposes import orders_used
from aoe_tui.games.aoe.checks.results import check_result, verdict
from aoe_tui.games.aoe.checks.selection import (
    SKILL,
    SUPPORT,
    chosen_weapon,
    named_skills,
    named_support,
    usual_skill,
)

USE = Argument("use", ORDER_LIST)
FIXED = Argument("fixed", FLAG)


class Payoff(Struct, frozen=True):
    """What a check brings if it succeeds. Only an attack uses `power`."""

    power: int
    effects: list[Effects]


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
            return str(stat(self.who, self.purpose))
        return None

    @property
    def abilities(self) -> list[Ability]:
        """The skills and items that apply: support first, then the roller's own (3.9-2)."""
        sheet = self.who.sheet
        always_on: list[Skill | Item] = [*sheet.passives]
        always_on += [item for item in sheet.equipped_items if not item.weapon]
        if self.weapon:
            always_on.append(self.weapon)
        support_skills = [skill for _, skill in self.support]
        fitting = [ability for ability in always_on if ability.fits(self.purpose)]
        return [*support_skills, *self.skills, *fitting]

    @property
    @cache_by_content
    def payoff(self) -> Payoff:
        """What it brings if it succeeds."""
        power = sum_terms(damage.power(self.who, self.weapon, self.abilities))
        return Payoff(power, self._effects())

    def _effects(self) -> list[Effects]:
        """Return the effects of its skills, and of an attack's weapon. Other items have none."""
        weapon = self.weapon if self.purpose == "attack" else None
        constants = self.who.sheet.always_on
        found = []
        for ability in self.abilities:
            if not isinstance(ability, Skill) and ability is not weapon:
                continue
            effect = Effects(heal=ability.heal, gives=dict(ability.gives), cures=ability.cures)
            if ability not in constants:  # A constant boost is in the stats already.
                effect.boost = dict(ability.boost)
            if effect != Effects():
                found.append(effect)
        return found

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
        """The RD of its orders, skills and items, before paralysis holds any back."""
        extra_rd = sum(ability.extra_rd for ability in self.abilities)
        return max(0, self.who.sheet.rd_on(self.orders) + extra_rd)

    @property
    def hand(self) -> Hand:
        """What the roller brings to its dice."""
        sheet = self.who.sheet
        orders = self.orders
        return Hand(
            orders=sheet.orders,
            rd=statuses.usable_rd(self.who, self.rd, main_action=self.main_action),
            rd_on_one=max((sheet.rd_on([order]) for order in orders), default=0),
            adapt=stat(self.who, "adapt"),
            critical=sheet.critical,
        )

    @property
    @cache_by_content
    def check(self) -> Check:
        """Its dice, the terms that are added to them, and what statuses do to the total."""
        stand_in = self.stand_in
        if stand_in is None:
            dice = dice_of(self.hand, self.command)
            terms = dice.terms + self._sheet_terms()
        else:
            self._refuse_rd_options(stand_in)
            dice = read_sum(stand_in)
            terms = dice.terms
        return replace(
            dice,
            terms=terms + self._modifiers(),
            steps=statuses.last_steps(self.who, self.purpose),
            given=typed_total(self.command),
        )

    def _sheet_terms(self) -> tuple[Term, ...]:
        """Return what the sheet adds: speed, or the orders and any craft or romance value."""
        if self.purpose == "speed":
            return (Term(statuses.full_speed(self.who), "speed"),)
        terms = [Term(sum_of(self.orders), "orders")]
        if self.purpose in ("craft", "romance"):
            terms.append(Term(stat(self.who, self.purpose), self.purpose))
        return nonzero_terms(*terms)

    def _modifiers(self) -> tuple[Term, ...]:
        """Return what skills, items, boosts and the GM add, to a stand-in as well."""
        ability_terms = [Term(ability.mod, name=ability.name) for ability in self.abilities]
        boost = Term(self._boost(), "boost")
        return nonzero_terms(*ability_terms, boost, Term(self.command.get(MOD, 0), "mod"))

    def _boost(self) -> int:
        """Return the boost to this check. A rolled speed check has its own in the speed term."""
        if self.purpose == "attack":
            return stat(self.who, "hit")
        if self.purpose == "evade":
            return stat(self.who, "evade")
        if self.purpose == "speed" and self.stand_in:
            return stat(self.who, "speed") - self.who.sheet.base("speed")
        return 0

    def _refuse_rd_options(self, stand_in: str) -> None:
        """Refuse the options that work on RD, since a stand-in rolls none."""
        for argument in (CONVERGE, GRAND, KUZE, OMIT):
            if self.command.values.get(argument.key):
                raise Refusal("check.stand-in", who=self.who, key=argument.key, value=stand_in)


def plan_check(
    view: View[Sheet],
    who: Actor,
    purpose: Purpose,
    command: Command,
    slot: ActionSlot | None = None,
) -> Attempt:
    """Return the check that a command asks of someone. Nothing is paid or rolled yet."""
    names = command.get(SKILL)
    skills = usual_skill(who, purpose, slot) if names is None else named_skills(who, purpose, names)
    support = [named_support(view, who, purpose, pair) for pair in command.get(SUPPORT, ())]
    return Attempt(who, purpose, command, slot, skills, support, chosen_weapon(who, command))


def pay_and_roll(ctx: ActionContext[Sheet], attempt: Attempt) -> Roll:
    """Pay for a check and roll it. Costs come first, so RD that pay for a skill are not rolled."""
    who = attempt.who
    _require_able(attempt)
    who.sheet.tonight.sits_out = False
    for supporter, skill in attempt.support:
        costs.pay(ctx, supporter, skill)
        ctx.helpers.append(supporter)
    for skill in attempt.skills:
        costs.pay(ctx, who, skill, attempt.slot)
    if attempt.weapon and attempt.purpose == "attack":
        costs.pay(ctx, who, attempt.weapon)
    check = attempt.check  # Its refusals come before those of the convergences.
    spend_convergences(ctx, who, attempt.command)
    if Status.PARALYSIS in who.statuses:
        _log_paralysis(ctx, attempt)
    return ctx.roll(check, who)


def _log_paralysis(ctx: ActionContext[Sheet], attempt: Attempt) -> None:
    """Say how many RD paralysis keeps out of a check, if any."""
    held_back = attempt.rd - attempt.hand.rd
    if held_back and not attempt.stand_in:
        ctx.emit(ParalysisHeldBack(attempt.who.ref, count=held_back))


def _require_able(attempt: Attempt) -> None:
    """Refuse a roller who is not up, or whose status rules this check out (3.10)."""
    who = attempt.who
    require_up(who)
    if attempt.main_action and who.has(Status.BOUND):
        raise Refusal("bound.no-check", who=who)
    if attempt.purpose == "evade":
        status = statuses.bar_to_evading(who)
        if status:
            raise Refusal("evade.cannot", who=who, status=status)


def apply_success(ctx: ActionContext[Sheet], attempt: Attempt) -> None:
    """Apply a successful check's effects to the roller (3.9-3). This is not for an attack."""
    for effect in attempt.payoff.effects:
        effects.apply(ctx, effect, attempt.who)


def judge_check(
    ctx: ActionContext[Sheet],
    attempt: Attempt,
    roll: Roll,
    target: int | None,
    name: Message | None = None,
    *,
    tie_goes_to: Actor | None = None,
) -> Result:
    """Log a roll, hold it against the GM's number if there is one, and return the result.

    Its effects apply unless it fails or is an attack. `name` replaces its purpose in the log.
    With `tie_goes_to`, the number is that character's, and the roll has to beat it (3.2).
    """
    if name is None:
        name = label("timing", attempt.purpose)
    ctx.emit(CheckMade(who=attempt.who.ref, purpose=name, roll=roll))
    success = None
    if target is not None:
        success = ctx.resolver.reaches(roll, target + 1 if tie_goes_to else target)
        if tie_goes_to and roll.total == target:
            ctx.emit(TieWon(tie_goes_to.ref))
        ctx.emit(CheckJudged(who=attempt.who.ref, target=target, outcome=verdict(success)))
    if success is not False and attempt.purpose != "attack":
        apply_success(ctx, attempt)
    return check_result(roll, success)
