"""What Verse World keeps of the table: the scenario, and rolls that hero points can change."""

from aoe_tui.api import ActionContext, Amount, MissedClue, Roll, Stored, Term, View
from aoe_tui.games.verse.sheet import Sheet, Skill, Stat


class Entrant(Stored):
    """One character's roll in an opposed check, a casting or a resistance."""

    who: int
    roll: Roll
    passive: bool = False
    """Whether they are the passive side of an opposed check, which wins ties."""
    spent: int = 0
    """The hero points that they have spent on this roll."""


class Target(Stored):
    """Someone whom a spell or a clash was aimed at, and what it has done to them so far."""

    who: int
    resists_with: tuple[Term, ...] | None = None
    """What they add to their resistance roll, or None if they do not resist."""
    resistance: Entrant | None = None
    """Their roll, once it has been made."""
    hp_taken: int = 0
    """What they have lost to the spell, to be given back if it is settled again."""
    took_effect: bool = False
    """Whether its effects other than damage have been applied. It heals and cures only once."""
    statuses_given: list[str] = []
    """The statuses that they have from it alone, which end if hero points have it resisted."""
    boosts: dict[str, int] = {}
    """What it added to each of their stats, as that was worked out."""
    is_boosted: bool = False
    """Whether they have those boosts now, which also end if hero points have it resisted."""
    power: int = 0
    """Its damage against them before any protection, once the casting has a `damage_key`."""
    protection: int | None = None
    """Their protection against it, once that has been worked out."""
    was_hurt: bool = False
    """Whether its damage has set off their `damaged` or `down`, and the caster's `dealt`."""
    reached_zero: bool = False
    """Whether its damage has set off their `down`."""
    is_final: bool = False
    """Whether a skill has answered its damage in a way that cannot be taken back."""


class Casting(Stored):
    """A spell that was cast, kept so that hero points can still change how it went."""

    caster: Entrant
    spell: Skill
    vs: int | None = None
    """The difficulty, if the GM set one."""
    targets: list[Target] = []
    damage_key: str | None = None
    """Which of the spell's values has been worked out as the `power` against each target."""
    took_effect: bool = False
    """Whether it has done what it does once, however many targets it has."""


class Clash(Stored):
    """The damage that hangs on an opposed check, kept so that hero points can still change it."""

    actor: int
    target: Target
    damage: Amount
    """What a win deals. Once it has been rolled, it is that number."""
    is_dealt: bool = False


class Basis(Stored):
    """What one side of a clash adds to 2D6."""

    stat: Stat | None
    skills: tuple[str, ...] = ()
    mech: bool = False


class Habit(Stored):
    """How someone last attacked and defended in a clash, and that attack's damage."""

    attack: Basis | None = None
    defence: Basis | None = None
    damage: Amount | None = None


class Board(Stored):
    """The scenario's number, the last opposed check and casting, and everyone's habits."""

    scenario: int = 1
    contest: list[Entrant] = []
    clash: Clash | None = None
    """Its damage, if the last opposed check was a clash."""
    casting: Casting | None = None
    habits: dict[int, Habit] = {}
    """By character id."""
    missed_clues: dict[int, MissedClue] = {}
    """What each one's last check missed, if it was for a clue. A hero point can still earn it."""


def board_of(view: View[Sheet]) -> Board:
    """Return the state's board, with its type."""
    board: Board = view.state.board
    return board


def keep_contest(ctx: ActionContext[Sheet], entrants: list[Entrant]) -> None:
    """Make this the opposed check that hero points can change, in place of the one before."""
    entrant_ids = {entrant.who for entrant in entrants}
    for who in ctx.state.roster:
        if who.id in entrant_ids:
            who.sheet.last = "contest"
        elif who.sheet.last == "contest":
            who.sheet.last = None
    board = board_of(ctx)
    board.contest = entrants
    board.clash = None


def keep_casting(ctx: ActionContext[Sheet], casting: Casting) -> None:
    """Make this the casting that hero points can change, in place of the one before."""
    for who in ctx.state.roster:
        if who.id == casting.caster.who:
            who.sheet.last = "casting"
        elif who.sheet.last == "casting":
            who.sheet.last = None
    board_of(ctx).casting = casting
