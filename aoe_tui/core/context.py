"""What rules work with: a view to read the state through, and a context to run an action in."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast, get_args

from aoe_tui.core.dice.check import Check
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.session import Overruled
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Message, MessageField, Refusal, label, message
from aoe_tui.core.model.abilities import Amount, Moment, NamedEffects
from aoe_tui.core.model.attack import HitOutcome
from aoe_tui.core.model.character import Character, S, Side
from aoe_tui.core.model.offer import Offer
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.model.skill_index import Held, SkillIndex, held_by, index_skills
from aoe_tui.core.model.state import State
from aoe_tui.core.text import fold

if TYPE_CHECKING:
    from aoe_tui.core.game import Game

T = TypeVar("T")

_SIDES: dict[str, Side] = {side: side for side in get_args(Side)}


class View(Generic[S]):
    """A game and a state that is only read. Forms and screens work from one."""

    def __init__(self, game: Game[S], state: State[S]) -> None:
        self.game = game
        self.state = state
        self.chance_of: Callable[[Check, int], float | None] = lambda check, target: None
        """Gives the chance that a check reaches a target, or None where no odds are at hand."""
        self._skills: SkillIndex = {}
        self._indexed: State[S] | None = None
        self._listed: dict[object, Any] = {}

    @property
    def skills(self) -> SkillIndex:
        """The roster's timed skills, auras and the like. A topic with none is left out."""
        if self._indexed is not self.state:
            self._skills = index_skills(self.state, self.game.collection_names)
            self._indexed = self.state
            self._listed = {}
        return self._skills

    def listed(self, lister: Callable[[View[S]], T]) -> T:
        """Return a game's own list of the roster's skills, which is kept as `skills` is."""
        _ = self.skills
        if lister not in self._listed:
            self._listed[lister] = lister(self)
        listed: T = self._listed[lister]
        return listed

    def skills_changed(self) -> None:
        """Say that someone has gained a skill, an item or a defined status, or is new."""
        self._indexed = None

    def held_by(self, who: Character[S]) -> Iterator[Held]:
        """Yield someone's skills and items, and then the table's own statuses that they have."""
        return held_by(self.state, self.game.collection_names, who)

    def abilities_of(self, who: Character[S]) -> list[NamedEffects]:
        """Return what `held_by` yields, without saying whose each is. That is quicker."""
        abilities: list[NamedEffects] = []
        for attribute in self.game.collection_names:
            abilities += getattr(who.sheet, attribute)
        for definition in self.state.definitions:
            if definition.name in who.statuses:
                abilities.append(definition)
        return abilities

    def feels_aura(self, who: Character[S], holder: Character[S]) -> bool:
        """Return whether an aura that reaches someone counts. Only keeping secrets says no."""
        return True

    def value_of_other(self, other: Character[S], value: Amount) -> Amount:
        """Return a value that `{other...}` has read. Only keeping secrets changes it."""
        return value

    def who(self, name: str) -> Character[S]:
        """Find someone on the roster by their name, their alias, or the start of either."""
        if who := self.state.named(name):
            return who
        candidates = [(known_as, who) for who in self.state.roster for known_as in who.names]
        try:
            return find(name, candidates, "person")
        except Refusal:
            if entry := self.entry_called(name):
                raise Refusal("bestiary.only", who=entry) from None
            raise

    def sheet(self, name: str) -> Character[S]:
        """Find someone as `who` does, or an entry of the bestiary."""
        if who := self.called(name):
            return who
        number = find(name, self.names_in_order(), "person")
        return self.state.characters[number]

    def called(self, name: str) -> Character[S] | None:
        """Return the character or bestiary entry with this whole name or alias, if there is one."""
        wanted = fold(name)
        for known_as, number in self.state.names():
            if fold(known_as) == wanted:
                return self.state.characters[number]
        return None

    def entry_called(self, name: str) -> Character[S] | None:
        """Return the bestiary entry with this whole name or alias, if there is one."""
        entry = self.called(name)
        return entry if entry and entry.template else None

    def names_in_order(self) -> list[tuple[str, int]]:
        """Return every name and alias with its id, the oldest character's first."""
        return sorted(self.state.names(), key=itemgetter(1))

    def find_group(self, names: Iterable[str]) -> list[Character[S]]:
        """Find these people on the roster, once each.

        `party` and `foes` stand for all of that side who are present, and neither dead nor lost.
        """
        return self._find_all(names, self.who)

    def sheets(self, names: Iterable[str]) -> list[Character[S]]:
        """Find people as `find_group` does, and entries of the bestiary too."""
        return self._find_all(names, self.sheet)

    def _find_all(
        self, names: Iterable[str], find_one: Callable[[str], Character[S]]
    ) -> list[Character[S]]:
        found: dict[int, Character[S]] = {}
        for name in names:
            side = _SIDES.get(fold(name))
            group = self._living_members(side) if side else [find_one(name)]
            for who in group:
                found[who.id] = who
        if not found:
            raise Refusal("name.nobody")
        return list(found.values())

    def _living_members(self, side: Side) -> list[Character[S]]:
        """Return those of a side who are present and not gone. Refuse if there are none."""
        members = [who for who in self.state.present(side) if not who.gone]
        if not members:
            raise Refusal("name.empty-side", side=label("side", side))
        return members


class ForceNeeded(Refusal):
    """A refusal that the GM may overrule with `force`."""

    @property
    def reason(self) -> Message:
        """What the rules object to."""
        return cast(Message, self.message.fields["reason"])


class Hint(NamedTuple):
    """A remark that a form shows about the command that is being filled in."""

    message: Message
    aloud: bool = False
    """Whether it is for the GM to say to the players."""
    warns: bool = False
    """Whether it says that the command may not do what the GM expects."""


class Reaction(NamedTuple):
    """The answer to the offers of one moment."""

    taken: Offer | None
    """None passes on them."""
    values: Mapping[str, Any] = {}
    """The values of the answering line, such as a reroll's typed total."""
    decliner: int | None = None
    """The id of the one who passes on their own offers, if the others' still stand."""


def decline_all(ctx: ActionContext, offers: list[Offer]) -> Reaction:
    """Answer offers as odds and plain forecasts do."""
    return Reaction(None)


def _fire_nothing(
    ctx: ActionContext,
    moment: Moment,
    subjects: Sequence[Character],
    other: Character | None,
    amount: int,
) -> None:
    """Stand in for the timed skills where no command is being run."""


class ActionContext(View[S]):
    """One action in progress: its own copy of the state, its dice, and what it has to report."""

    def __init__(self, game: Game[S], state: State[S], resolver: Resolver) -> None:
        super().__init__(game, state)
        self.resolver = resolver
        self.forced = False
        """Whether the line says `force`."""
        self.rolls_for_all = False
        """Whether the line says `auto`."""
        self.secret = False
        """Whether the action is kept from the players."""
        self.is_logged = True
        """Whether its events go into a log. A forecast's do not.

        Test it only to skip making events. The state and the result never differ.
        """
        self.events: list[Event] = []
        self.summary: list[Event] = []
        """How each PC stood, if this action closes a session."""
        self.answers: list[Message] = []
        """The lines of a query's answer."""
        self.hints: list[Hint] | None = None
        """Collected only for a form that is trying the command out, which sets this to a list."""
        self.owing: list[Character[S]] = []
        """Those who roll their own dice, and whose roll the line lacks."""
        self.met: set[int] = set()
        """The ids of those whom the action brings before the players."""
        self.helpers: list[Character[S]] = []
        """Those who add to another's roll. Players see its parts only if all are of the party."""

        self.fire = _fire_nothing
        """Fires the skills of a moment. `execute` sets it, as they use the rules that call it."""
        self.choose_offer: Callable[[ActionContext[S], list[Offer]], Reaction] = decline_all
        """Answers the offers of a moment. In play it stops the action, unless it has the answer."""
        self.firing: list[Held] = []
        """The skills whose effects are being applied, outermost first."""
        self.firings = 0
        self.blows: list[tuple[int, HitOutcome]] = []
        """How each strike came out, with its target's id. The odds read it."""
        self.falling: set[int] = set()
        """The ids of those at 0 HP whom a skill may yet keep from falling."""

    def reach(
        self,
        moment: Moment,
        subjects: Sequence[Character[S]],
        other: Character[S] | None = None,
        amount: int = 0,
    ) -> None:
        """Let a moment come to these characters: fire its passive skills, and offer the rest."""
        if moment in self.skills:
            self.fire(self, moment, subjects, other, amount)

    def emit(self, event: Event) -> None:
        """Add an event to the log."""
        self.events.append(event)

    def answer(self, key: str, /, **fields: MessageField) -> None:
        """Add a line to a query's answer."""
        self.answers.append(message(key, **fields))

    def hint(self, key: str, /, **fields: MessageField) -> None:
        """Give a hint to the form that is trying this command out. Hints are never saved."""
        if self.hints is not None:
            hint = Hint(message(key, **fields))
            if hint not in self.hints:
                self.hints.append(hint)

    def warn(self, warning: Message) -> None:
        """Tell the form why its command may not do what the GM expects."""
        if self.hints is not None:
            hint = Hint(warning, warns=True)
            if hint not in self.hints:
                self.hints.append(hint)

    def announce(self, key: str, /, **fields: MessageField) -> None:
        """Give the form a hint for the GM to say aloud."""
        if self.hints is not None:
            self.hints.append(Hint(message(key, **fields), aloud=True))

    def refuse_unless_forced(self, key: str, /, **fields: MessageField) -> None:
        """Refuse, unless the line says `force`. Then the log says what was overruled."""
        reason = message(key, **fields)
        if not self.forced:
            raise ForceNeeded("force.needed", reason=reason)
        self.emit(Overruled(reason))

    def meet(self, *people: Character[S]) -> None:
        """Let the players know of these people, unless they are hidden.

        If the action is secret, that is masked like anything else that it does.
        """
        for who in people:
            if not who.hidden:
                who.met = True
                self.met.add(who.id)

    def roll(self, check: Check, who: Character[S] | None = None, *, set_off: bool = False) -> Roll:
        """Roll a check, as `who` if it is anyone's.

        Someone who rolls their own dice is added to `owing` if the line lacks any of their faces.
        That does not hold for a roll that another action has `set_off`, which the app makes.
        """
        if self.hints is not None and (check.pools or check.formulas):
            if who:
                self.hint("hint.rolls", who=who, dice=check.notation)
            else:
                self.hint("hint.roll", dice=check.notation)
        roll = self.resolver.roll(check)
        if who and who.rolls == "table" and self.resolver.waits_for_players and not set_off:
            lacks_faces = any(dice.typed < len(dice.faces) for dice in roll.dice)
            if lacks_faces:
                self.owing.append(who)
        return roll


def trial_context(game: Game[S], state: State[S] | None = None) -> ActionContext[S]:
    """Return a context for trying something out, in which every die shows 1.

    With no state, it is that of a new campaign.
    """
    if state is None:
        state = game.new_state()
    return ActionContext(game, state, Resolver(lambda sides: 1))
