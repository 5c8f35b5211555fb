"""From a sheet to a check: which skills, orders, RD and modifiers it has (3.4, 3.8, 3.14-4 to 3.14-6)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from aoe_tui.api import (
    FLAG,
    MOD,
    NAME,
    NAMES,
    ActionContext,
    ActionSlot,
    Argument,
    Check,
    Command,
    Effects,
    Maybe,
    Message,
    Pairs,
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
    require_alive,
    require_present,
    require_up,
    sum_terms,
    typed_total,
)
from aoe_tui.games.aoe.character import costs, damage, statuses
from aoe_tui.games.aoe.character.abilities import ITEMS, SKILLS
from aoe_tui.games.aoe.character.orders import ORDER_LIST, Order, mains, require_owned, sum_of
from aoe_tui.games.aoe.character.sheet import (
    Ability,
    Actor,
    Item,
    Purpose,
    Sheet,
    Skill,
    Stat,
    converges_left,
    may_converge,
    stat,
)
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.checks.dice import CONVERGE, GRAND, KUZE, OMIT, Hand, dice_of
from aoe_tui.games.aoe.checks.events import (
    CheckJudged,
    CheckMade,
    Converged,
    GrandConverged,
    Verdict,
)

SKILL = Argument("skill", NAMES, spends=True)
SUPPORT = Argument("support", NAMES, topic="supporters", spends=True)
WEAPON = Argument("weapon", Maybe(NAME))
USE = Argument("use", ORDER_LIST)
FIXED = Argument("fixed", FLAG)

_BOOSTS: dict[Purpose, Stat] = {"attack": "hit", "evade": "evade"}
_PARTNERS: dict[Purpose, Order] = {"attack": "AI", "evade": "DI", "craft": "SF"}


class Payoff(Struct, frozen=True):
    """What a check brings if it succeeds. Only an attack uses `power`."""

    power: int
    effects: list[Effects]


class Attempt(Struct, frozen=True):
    """A check that someone means to make. `slot` is the main action that it takes, if it takes one."""

    who: Actor
    purpose: Purpose
    command: Command
    slot: ActionSlot | None
    skills: Sequence[Skill]
    support: Sequence[tuple[Actor, Skill]]
    weapon: Item | None

    @property
    def main_action(self) -> bool:
        return self.slot is not None or self.purpose == "attack"

    @property
    def stand_in(self) -> str | None:
        """A stat block's value that takes the place of the roll."""
        sheet = self.who.sheet
        if self.command.get(FIXED) and self.purpose in ("craft", "romance"):
            if self.who.kind == "pc":
                raise Refusal("check.fixed-pc", who=self.who)
            return str(stat(self.who, self.purpose))
        return {"attack": sheet.hit, "evade": sheet.evade, "speed": sheet.initiative}.get(
            self.purpose
        )

    @property
    def abilities(self) -> list[Ability]:
        """All that bears on the check: support first, then the roller's own (3.9-2)."""
        sheet = self.who.sheet
        gear = [item for item in sheet.worn if not item.weapon] + (
            [self.weapon] if self.weapon else []
        )
        constant: list[Skill | Item] = [*sheet.passives, *gear]
        chosen = [*(skill for _, skill in self.support), *self.skills]
        return [*chosen, *(each for each in constant if each.fits(self.purpose))]

    @property
    @cache_by_content
    def payoff(self) -> Payoff:
        power = sum_terms(damage.power(self.who, self.weapon, self.abilities))
        return Payoff(power, self._effects())

    def _effects(self) -> list[Effects]:
        """What follows from a success. Worn gear does nothing, and a constant boost is on already."""
        weapon, constant = (
            self.weapon if self.purpose == "attack" else None,
            self.who.sheet.constants,
        )
        active = [each for each in self.abilities if isinstance(each, Skill) or each is weapon]
        bare = [
            Effects(
                heal=each.heal,
                gives=dict(each.gives),
                cures=each.cures,
                boost={} if each in constant else dict(each.boost),
            )
            for each in active
        ]
        return [each for each in bare if each != Effects()]

    @property
    def orders(self) -> list[Order]:
        owned = self.who.sheet.orders
        if USE in self.command:
            require_owned(USE.key, self.command[USE], owned)
            return list(self.command[USE])
        if self.purpose in ("speed", "purpose") or not owned:
            return list(owned)
        if not self.skills:
            return ["SF"] if self.purpose == "craft" and "SF" in owned else []
        used = [skill.order for skill in self.skills if skill.order]
        main = mains(used) or mains(owned)[:1]
        opened = main if self.purpose == "romance" else [*used, *main, _PARTNERS[self.purpose]]
        return [order for order in owned if order in opened]

    @property
    def hand(self) -> Hand:
        sheet, orders = self.who.sheet, self.orders
        rd = sheet.rd_on(orders) + sum(ability.extra_rd for ability in self.abilities)
        return Hand(
            sheet.orders,
            statuses.usable_rd(self.who, rd, main_action=self.main_action),
            max((sheet.rd_on([order]) for order in orders), default=0),
            stat(self.who, "adapt"),
            sheet.critical,
        )

    @property
    @cache_by_content
    def check(self) -> Check:
        steps = statuses.last_steps(self.who, self.purpose)
        if self.stand_in is None:
            check, own = dice_of(self.hand, self.command), self._own_terms()
        else:
            self._refuse_dice_words()
            check, own = read_sum(self.stand_in), ()
        terms = check.terms + own + self._modifiers()
        return replace(check, terms=terms, steps=steps, given=typed_total(self.command))

    def _own_terms(self) -> tuple[Term, ...]:
        if self.purpose == "speed":
            return (Term(statuses.full_speed(self.who), "speed"),)
        fixed = stat(self.who, self.purpose) if self.purpose in ("craft", "romance") else 0
        return nonzero_terms(Term(sum_of(self.orders), "orders"), Term(fixed, self.purpose))

    def _modifiers(self) -> tuple[Term, ...]:
        boost = stat(self.who, _BOOSTS[self.purpose]) if self.purpose in _BOOSTS else 0
        if self.purpose == "speed" and self.stand_in:
            boost = stat(self.who, "speed") - self.who.sheet.base("speed")
        own = (Term(ability.mod, name=ability.name) for ability in self.abilities)
        return nonzero_terms(*own, Term(boost, "boost"), Term(self.command.get(MOD, 0), "mod"))

    def _refuse_dice_words(self) -> None:
        for argument in (CONVERGE, GRAND, KUZE, OMIT):
            if self.command.values.get(argument.key):
                raise Refusal(
                    "check.stand-in", who=self.who, key=argument.key, value=self.stand_in or ""
                )


def plan(
    view: View[Sheet],
    who: Actor,
    purpose: Purpose,
    command: Command,
    slot: ActionSlot | None = None,
) -> Attempt:
    named = command.get(SKILL)
    skills = (
        usual_skill(who, purpose, slot) if named is None else _named_skills(who, purpose, named)
    )
    support = [_supporter(view, who, purpose, pair) for pair in command.get(SUPPORT, ())]
    return Attempt(who, purpose, command, slot, skills, support, _weapon(who, command))


def make(ctx: ActionContext[Sheet], attempt: Attempt) -> Roll:
    """Pay for a check and roll it. RD paid as a cost are gone before the roll."""
    who = attempt.who
    _require_able(attempt)
    for supporter, skill in attempt.support:
        costs.pay(ctx, supporter, skill)
    for skill in attempt.skills:
        costs.pay(ctx, who, skill, attempt.slot)
    if attempt.weapon and attempt.purpose == "attack":
        costs.pay(ctx, who, attempt.weapon)
    check = attempt.check
    _spend_convergence(ctx, who, attempt.command)
    return ctx.roll(check, who)


def succeed(ctx: ActionContext[Sheet], attempt: Attempt) -> None:
    """The effects of a check other than an attack are the roller's own, if it succeeds (3.9-3)."""
    for each in attempt.payoff.effects:
        effects.apply(ctx, each, attempt.who)


def judged(
    ctx: ActionContext[Sheet],
    attempt: Attempt,
    roll: Roll,
    target: int | None,
    name: Message | None = None,
) -> Result:
    """Tell of a check against the GM's number, if there is one, and let its success take effect."""
    ctx.emit(
        CheckMade(who=attempt.who.ref, purpose=name or label("timing", attempt.purpose), roll=roll)
    )
    success = None if target is None else ctx.resolver.reaches(roll, target)
    if target is not None:
        ctx.emit(
            CheckJudged(who=attempt.who.ref, target=target, outcome=outcome_label(bool(success)))
        )
    if success is not False and attempt.purpose != "attack":
        succeed(ctx, attempt)
    return reported(roll, success)


def outcome_label(success: bool) -> Verdict:
    return "success" if success else "failure"


def reported(roll: Roll, success: bool | None) -> Result:
    return {
        "total": roll.total,
        "critical": roll.critical,
        "fumble": roll.fumble,
        "success": success,
    }


def skills_for(who: Actor, purpose: Purpose) -> list[Skill]:
    return [
        each
        for each in who.sheet.skills
        if each.fits(purpose) and not (each.passive or each.support)
    ]


def usual_skill(who: Actor, purpose: Purpose, slot: ActionSlot | None) -> list[Skill]:
    """The first that costs nothing. Nothing is spent unasked, and under haste every skill costs an UP."""
    if slot and slot.source == "cut-in":
        return []
    barred = slot.barred if slot else ()
    return [
        skill
        for skill in skills_for(who, purpose)
        if skill.costs_nothing and skill.name not in barred
    ][:1]


def _named_skills(who: Actor, purpose: Purpose, names: Sequence[str]) -> list[Skill]:
    skills: list[Skill] = []
    for skill in (SKILLS.find(who, name) for name in names):
        if skill in skills:
            raise Refusal("value.repeated", typed=skill.name)
        if skill.passive:
            raise Refusal("skill.passive", skill=skill.name)
        if skill.support:
            raise Refusal("skill.supports", who=who, skill=skill.name)
        _require_fit(skill, purpose)
        skills.append(skill)
    return skills


def _supporter(
    view: View[Sheet], roller: Actor, purpose: Purpose, pair: str
) -> tuple[Actor, Skill]:
    ((name, skill_name),) = Pairs(NAME, NAME).read(pair).items()
    who = view.who(name)
    require_alive(who)
    require_present(view, who)
    skill = SKILLS.find(who, skill_name)
    if not skill.support or who is roller:
        raise Refusal("skill.no-support", who=who, skill=skill.name)
    _require_fit(skill, purpose)
    return who, skill


def _require_fit(skill: Skill, purpose: Purpose) -> None:
    if not skill.fits(purpose):
        raise Refusal("skill.unfit", skill=skill.name, purpose=label("timing", purpose))


def _weapon(who: Actor, command: Command) -> Item | None:
    if WEAPON not in command:
        return who.sheet.weapon
    if (name := command[WEAPON]) is None:
        return None
    item = ITEMS.find(who, name)
    if not item.weapon:
        raise Refusal("item.no-weapon", item=item.name)
    if not item.count:
        raise Refusal("shelved.none-left", who=who, item=item.name)
    return item


def _require_able(attempt: Attempt) -> None:
    who = attempt.who
    require_up(who)
    if attempt.main_action and who.has(Status.BOUND):
        raise Refusal("bound.no-check", who=who)
    if attempt.purpose == "evade" and (bar := statuses.bar_to_evading(who)):
        raise Refusal("evade.cannot", who=who, status=bar)


def _spend_convergence(ctx: ActionContext[Sheet], who: Actor, command: Command) -> None:
    count, grand, tonight = command.get(CONVERGE, 0), command.get(GRAND, False), who.sheet.tonight
    if not (count or grand):
        return
    if not may_converge(who):
        raise Refusal("converge.foe", who=who)
    if count > converges_left(who):
        ctx.refuse_unless_forced("converge.used-up", who=who, left=converges_left(who))
    if grand and tonight.grand:
        ctx.refuse_unless_forced("converge.grand-used", who=who)
    tonight.converged += count
    tonight.grand |= grand
    if grand:
        ctx.emit(GrandConverged(who.ref))
    if count:
        ctx.emit(Converged(who.ref, count, left=converges_left(who)))
