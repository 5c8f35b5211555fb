"""What each side of a clash rolls on unless the Keeper says: as last time, or else their best."""

from aoe_tui.api import Amount, Stored, View, clashes, fold
from aoe_tui.games.noisyblue.sheet import Person, Sheet, Skill


class Habit(Stored):
    """The skill or stat of someone's last attack and last defence, and the attack's damage."""

    attack: str | None = None
    defence: str | None = None
    damage: Amount | None = None


class Board(Stored):
    """What is remembered of each character's clashes, by their id."""

    habits: dict[int, Habit] = {}


def _habit_of(view: View[Sheet], who: Person) -> Habit:
    """Return what is remembered of their clashes, which may be nothing."""
    board: Board = view.state.board
    return board.habits.get(who.id) or Habit()


def last_damage(view: View[Sheet], who: Person) -> Amount | None:
    """Return the damage that the Keeper gave for their last clash."""
    return _habit_of(view, who).damage


def usual_attack(view: View[Sheet], who: Person, target: Person) -> str | None:
    """Return their last attack, or else their best skill that is no dodge, or their best stat."""
    skills = _free_skills(view, who, target)
    dodges = clashes.dodges(skills)
    others = [skill for skill in skills if skill not in dodges]
    last = _if_theirs(_habit_of(view, who).attack, who, skills)
    return last or _best_skill(others) or _best_stat(who) or _best_skill(dodges)


def usual_defence(view: View[Sheet], who: Person, actor: Person, attack: str | None) -> str | None:
    """Return their last defence, or else a dodge, or else what `usual_answer` gives."""
    skills = _free_skills(view, who, actor)
    last = _if_theirs(_habit_of(view, who).defence, who, skills)
    return last or _best_skill(clashes.dodges(skills)) or usual_answer(view, who, actor, attack)


def usual_answer(view: View[Sheet], who: Person, actor: Person, basis: str | None) -> str | None:
    """Return the actor's skill or stat if they have it too, or else their best stat or skill."""
    skills = _free_skills(view, who, actor)
    return _if_theirs(basis, who, skills) or _best_stat(who) or _best_skill(skills)


def usual_check(view: View[Sheet], who: Person) -> str | None:
    """Return their best skill that costs nothing, or else their best stat."""
    return _best_skill(_free_skills(view, who, None)) or _best_stat(who)


def _free_skills(view: View[Sheet], who: Person, other: Person | None) -> list[Skill]:
    rolled = [skill for skill in who.sheet.skills if skill.is_rolled and skill.level > 0]
    return clashes.free_skills(view, who, rolled, other)


def _if_theirs(name: str | None, who: Person, skills: list[Skill]) -> str | None:
    """Return a name as their sheet spells it, if it is one of these skills or of their stats."""
    for own in [*(skill.name for skill in skills), *who.sheet.stats]:
        if name and fold(own) == fold(name):
            return own
    return None


def _best_skill(skills: list[Skill]) -> str | None:
    return max(skills, key=lambda skill: skill.level).name if skills else None


def _best_stat(who: Person) -> str | None:
    stats = who.sheet.stats
    return max(stats, key=lambda name: stats[name], default=None)
