"""What each side of a clash rolls on unless the GM says: as last time, or else their best."""

from aoe_tui.api import Amount, View, clashes, fold
from aoe_tui.games.verse.board import Basis, Habit, board_of
from aoe_tui.games.verse.sheet import COMPOUND, MULTILAYER, Hero, Sheet, Skill, Stat

_ATTACK_STATS: tuple[Stat, ...] = ("strength", "agility")


def _habit_of(view: View[Sheet], who: Hero) -> Habit:
    """Return what is remembered of their clashes, which may be nothing."""
    return board_of(view).habits.get(who.id) or Habit()


def last_damage(view: View[Sheet], who: Hero) -> Amount | None:
    """Return the damage that the GM gave for their last clash."""
    return _habit_of(view, who).damage


def attack_basis(view: View[Sheet], who: Hero, target: Hero) -> Basis:
    """Return their last attack, or else the better of strength and agility with their best skill.

    A dodge, or a skill of magic, is never that best skill.
    """
    skills = _free_skills(view, who, target)
    if last := _still_possible(_habit_of(view, who).attack, who, skills):
        return last
    stat = max(_ATTACK_STATS, key=lambda stat: who.sheet.stats.get(stat, 0))
    magic = {*COMPOUND, *MULTILAYER}
    magic.update(fold(spell.with_) for spell in who.sheet.skills if spell.with_)
    dodges = clashes.dodges(skills)
    fitting = [skill for skill in skills if skill not in dodges and fold(skill.name) not in magic]
    best = max(fitting, key=lambda skill: skill.level, default=None)
    return Basis(stat, (best.name,) if best else ())


def defence_basis(view: View[Sheet], who: Hero, actor: Hero, attack: tuple[str, ...]) -> Basis:
    """Return their last defence, or else agility with a dodge, or with the `attack`'s skills."""
    skills = _free_skills(view, who, actor)
    if last := _still_possible(_habit_of(view, who).defence, who, skills):
        return last
    shared = [skill for skill in skills if fold(skill.name) in map(fold, attack)]
    return Basis("agility", tuple(skill.name for skill in clashes.dodges(skills)[:1] or shared))


def _free_skills(view: View[Sheet], who: Hero, other: Hero) -> list[Skill]:
    rolled = [skill for skill in who.sheet.skills if skill.is_rolled and skill.level > 0]
    return clashes.free_skills(view, who, rolled, other)


def _still_possible(last: Basis | None, who: Hero, skills: list[Skill]) -> Basis | None:
    """Return a basis with only its skills that are among these, or None if its mech is gone."""
    if last is None or (last.mech and not who.sheet.mech):
        return None
    names = {skill.name for skill in skills}
    return Basis(last.stat, tuple(name for name in last.skills if name in names), last.mech)
