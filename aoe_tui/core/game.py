"""The contract between the core and a game. A game holds no state of its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic, NamedTuple

from aoe_tui.core.catalogues import templates_of
from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.check import Check, TypedTotal
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.health import ConditionChanged
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.grammar.list_types import Pairs
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Displayable, Message, message
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.attack import Defence, Strike
from aoe_tui.core.model.character import Character, S, Side
from aoe_tui.core.model.library import EMPTY_LIBRARY, Library
from aoe_tui.core.model.roll import Term
from aoe_tui.core.model.scenario import MissedClue
from aoe_tui.core.model.state import State, TableRules
from aoe_tui.core.rules.fight.actions import ActionSlot
from aoe_tui.core.rules.fight.blows import Blow, Hit, RolledStrike
from aoe_tui.core.rules.fight.moves import Moves
from aoe_tui.core.rules.skills.guide import SkillGuide
from aoe_tui.core.rules.statuses import StatusRule
from aoe_tui.core.rules.uses import pay_plainly
from aoe_tui.core.sheets.collections import SheetCollection
from aoe_tui.core.sheets.column_aliases import column_aliases
from aoe_tui.core.sheets.common_fields import (
    HEALTH_FIELDS,
    KIND_FIELD,
    MAX_HP_FIELD,
    NAME_FIELD,
    SETTING_FIELDS,
)
from aoe_tui.core.sheets.fields import Field
from aoe_tui.core.sheets.panels import Panels
from aoe_tui.core.sheets.plain_panels import PlainPanels
from aoe_tui.core.stored import Stored

Picker = Callable[[Sequence[Character]], Character]
"""Chooses one of these characters at random."""


class CheckLine(NamedTuple):
    """A check as a line of another tool's chat palette."""

    dice: str
    """A command in BCDice's notation. It may refer to a field by its key, as `{stats.luck}`."""
    name: Displayable


class NoBoard(Stored):
    """The board of a game that keeps nothing of the table as a whole."""


class Game(Generic[S]):
    """One game's rules. A subclass fills in the attributes, and overrides the hooks that it needs.

    Its package also holds `demo.txt`, perhaps `demo.ja.txt`, and its catalogues in `locales`.
    """

    name: str
    """What `--game` takes, and campaigns store. It is also the name of its entry point."""
    titles: Mapping[str, str]
    """Its title in `en`, and in `ja` if it has one."""
    sheet: type[S]
    """What it keeps of each character, beyond their name, HP and statuses."""
    board: type[Any] = NoBoard
    """What it keeps of the table as a whole."""
    skill: type[NamedEffects] = NamedEffects
    """Its skills. A status that a table defines is kept as one."""
    rules = TableRules()
    """The table rules that its own book plays with."""
    statuses: Mapping[str, StatusRule] = MappingProxyType({})
    """The rule of each status, by its name."""
    fields: Sequence[Field[Any]] = ()
    """The sheet's values that `add` and `set` take."""
    collections: Sequence[SheetCollection[Any]] = ()
    """The sheet's lists of named things, such as skills. Each gets a verb that edits it."""
    verbs: Sequence[Verb] = ()
    """New verbs, and common ones that it has added arguments to."""
    main_verb = "attack"
    """What someone usually does with their turn."""
    shortcuts: Sequence[tuple[str, str]] = ()
    """Pairs of a key, and the verb whose form it opens."""
    rolls_initiative = True
    """Whether initiative is rolled. If not, those without a typed total act in roster order."""
    panels: Panels[S] = PlainPanels()
    """What the screens show of it."""
    skill_guide = SkillGuide()
    """What it adds to the sentences on its skills, and to their forms."""
    moves: Moves[Any, Any] | None = None
    """What its fighters may do, for skilled tactics. Without it, every forecast is plain."""

    @property
    def package(self) -> str:
        """The name of the package that holds its class, events, catalogues and demo."""
        return type(self).__module__.rpartition(".")[0]

    @property
    def title(self) -> Message:
        """Its title and its name, in whichever language the message is worded."""
        english = self.titles["en"]
        japanese = self.titles.get("ja", english)
        return message("game.title", name=self.name, en=english, ja=japanese)

    @cached_property
    def all_fields(self) -> list[Field[Any]]:
        """The common fields and its own, in the order in which `set` applies them."""
        return [NAME_FIELD, KIND_FIELD, MAX_HP_FIELD, *HEALTH_FIELDS, *self.fields, *SETTING_FIELDS]

    @property
    def field_aliases(self) -> dict[str, list[str]]:
        """What spreadsheets and other tools call each field, by its key."""
        return column_aliases(self.package, "columns")

    @cached_property
    def field_labels(self) -> dict[str, str]:
        """The catalogue key of the label of each field, and of each part of one, such as a stat."""
        labels: dict[str, str] = {}
        for field in self.all_fields:
            argument = field.argument
            labels[argument.key] = argument.label.key
            if isinstance(argument.value_type, Pairs):
                labels.update(argument.value_type.keys.words)
        return labels

    @cached_property
    def field_names(self) -> dict[str, list[str]]:
        """What else a `{reference}` may call each of those: its aliases and its Japanese label."""
        japanese = templates_of(self.package, "ja")
        names = {key: list(aliases) for key, aliases in self.field_aliases.items()}
        for key, label in self.field_labels.items():
            names.setdefault(key, []).append(japanese.get(label, key))
        return names

    @cached_property
    def reference_labels(self) -> dict[str, str]:
        """The catalogue key of the label of each field and status that a reference can name."""
        return {status: f"status.{status}" for status in self.statuses} | self.field_labels

    @cached_property
    def collection_names(self) -> list[str]:
        """The attributes of its sheet that hold skills, items and the like."""
        return [collection.attribute for collection in self.collections]

    def new_state(self) -> State[S]:
        """Return the state of a campaign in which nothing has happened yet."""
        return State(copy(self.rules), self.board(), Library(EMPTY_LIBRARY, self.sheet))

    # Questions. They change nothing, and each default suits a game with no such rule.

    def usual_fields(self, who: Character[S]) -> Sequence[str]:
        """Return the keys of the fields that one usually types for someone, the likeliest first."""
        return ["hp", *(field.argument.key for field in self.fields)]

    def validate(self, who: Character[S]) -> None:
        """Refuse a sheet that the game does not allow."""

    def require_healable(self, view: View[S], who: Character[S]) -> None:
        """Refuse to heal someone who cannot be healed now."""

    def dies_at_zero(self, who: Character[S]) -> bool:
        """Return whether they are dead at 0 HP, rather than down."""
        return who.kind == "enemy"

    def death_event(self, who: Character[S]) -> Event:
        """Return what the log says as their condition becomes `dead`."""
        return ConditionChanged(who.ref, state="dead")

    def report(self, who: Character[S]) -> Result:
        """Return what `show NAME` gives beyond the stored fields. `who` is `boosted`."""
        return {}

    def table_report(self, view: View[S]) -> Result:
        """Return what `show table` gives beyond the common values."""
        return {}

    def check_lines(self, view: View[S], who: Character[S]) -> Sequence[CheckLine]:
        """Return their usual checks, for an export to give to someone who has no palette."""
        return ()

    def initiative(
        self, ctx: ActionContext[S], who: Character[S], given: TypedTotal | None
    ) -> Check:
        """Return the check that someone rolls for their place in the order."""
        return Check(given=given)

    def covers_area(self, view: View[S], by: Character[S], command: Command) -> bool:
        """Return whether this attack reaches every opponent."""
        return False

    def acts_last(self, who: Character[S], *, next_turn: bool = False) -> bool:
        """Return whether they act after their allies: now, or once their next turn has started."""
        return False

    def may_cut_in(self, who: Character[S]) -> bool:
        """Return whether they may take an action in an opposing turn."""
        return False

    def why_pass(self, view: View[S], who: Character[S]) -> Message | None:
        """Return why `main_verb` is of no use to them now, so that Enter offers to pass."""
        return None

    def can_pay(self, who: Character[S], ability: Any) -> bool:
        """Return whether they can pay for one use of a skill or an item, without `force`."""
        return bool(ability.uses_left != 0)

    def is_weak_to(self, who: Character[S], strike: Strike) -> bool:
        """Return whether a strike meets a weakness of theirs, which can earn a One More."""
        return False

    def immunity(self, who: Character[S], strike: Strike) -> Event | None:
        """Return what the log says if a strike can do nothing to someone who covers its target."""
        return None

    def lasting_values(self, who: Character[S]) -> Sequence[tuple[Displayable, int]]:
        """Return the named numbers of a sheet that grow over a campaign, for the recap."""
        return ()

    def scenario_notes(self, view: View[S], clue_count: int) -> Sequence[Message]:
        """Return what its book says of a scenario with so many clues, for this party."""
        return ()

    def advice_reasons(self, view: View[S], command: Command) -> Sequence[Message]:
        """Return what advice says of a command beside its odds, such as a weakness met."""
        return ()

    def unfinished(self, view: View[S]) -> Sequence[Message]:
        """Return what has to be done before the next session."""
        return ()

    def withhold(self, view: View[S], pc: Character[S]) -> None:
        """Take what a PC's player may not spend off their seat's own copy of the table."""

    # Steps of an action. A game that lists `attack_verbs` has the first five.

    def strike(
        self,
        ctx: ActionContext[S],
        by: Character[S],
        targets: Sequence[Character[S]],
        command: Command,
        slot: ActionSlot,
        earlier: Strike | None = None,
    ) -> RolledStrike:
        """Pay for an attack and roll it.

        With an `earlier` strike, roll that anew and pay nothing, or raise `CannotRepeat`.
        """
        raise NotImplementedError

    def defend(
        self,
        ctx: ActionContext[S],
        strike: Strike,
        target: Character[S],
        command: Command,
        earlier: Defence | None = None,
    ) -> Defence:
        """Pay for one target's defence and roll it. With an `earlier` one, pay nothing."""
        raise NotImplementedError

    def blow(self, ctx: ActionContext[S], strike: Strike, defence: Defence) -> Blow:
        """Return how a strike fares against a defence. It changes nothing, and logs nothing."""
        raise NotImplementedError

    def damage_terms(self, view: View[S], hit: Hit) -> tuple[Term, ...]:
        """Return the sum that a hit deals as it stands. A sum below 0 counts as 0."""
        raise NotImplementedError

    def choose(self, view: View[S], who: Character[S], pick: Picker) -> Command:
        """Return their move under plain tactics. `pick` chooses someone at random."""
        raise NotImplementedError

    def work_out_gear(self, ctx: ActionContext[S], hit: Hit) -> None:
        """Add to a hit what weapons and armour have to roll for. A cover calls it again."""

    def absorb(self, ctx: ActionContext[S], who: Character[S], incoming: int) -> tuple[Term, ...]:
        """Let a defender who `absorbs` give something up, and return what it takes off the hit."""
        return ()

    def pay(self, ctx: ActionContext[S], who: Character[S], ability: Any) -> None:
        """Take the cost of one use of a timed skill or item."""
        pay_plainly(ctx, who, ability)

    def change_release(self, ctx: ActionContext[S], who: Character[S], amount: int) -> None:
        """Apply a skill's `release`, in a game whose `SkillWords` have it."""

    def escapes(
        self, ctx: ActionContext[S], who: Character[S], command: Command, slot: ActionSlot
    ) -> bool:
        """Roll an attempt to flee, and return whether they get away."""
        return True

    # Moments. Each is called as the thing happens, and may change the state and emit events.

    def entered(self, ctx: ActionContext[S], newcomers: Sequence[Character[S]]) -> None:
        """These are now in the fight, from its opening or as reinforcements."""

    def turn_starts(self, ctx: ActionContext[S], holders: Sequence[Character[S]]) -> None:
        """These characters' turn has started, and their statuses have counted down."""

    def action_starts(self, ctx: ActionContext[S], who: Character[S]) -> None:
        """Their main action starts. If they fall now, it is lost."""

    def action_ends(self, ctx: ActionContext[S], who: Character[S]) -> None:
        """Their main action is over."""

    def harmed(self, ctx: ActionContext[S], who: Character[S], damage: int) -> None:
        """They took at least 1 damage, and have not yet fallen from it."""

    def fell(self, ctx: ActionContext[S], who: Character[S]) -> None:
        """They are down at 0 HP."""

    def condition_changed(self, ctx: ActionContext[S], who: Character[S]) -> None:
        """They have just become up, down, dead or lost, by whatever cause."""

    def status_given(self, ctx: ActionContext[S], who: Character[S], status: str) -> None:
        """They have just been given this status."""

    def status_ended(self, ctx: ActionContext[S], who: Character[S], status: str) -> None:
        """This status of theirs has just ended."""

    def boost_given(self, ctx: ActionContext[S], who: Character[S], stat: str) -> None:
        """A skill or an item has just given them a boost to this stat."""

    def transformed(self, who: Character[S], former_sheet: S) -> None:
        """They have a bestiary entry's sheet now. Carry over whatever a PC must not lose."""

    def scene_changed(self, ctx: ActionContext[S], cast: Sequence[Character[S]]) -> None:
        """A scene with this cast has opened, or the open one has closed."""

    def clue_missed(self, ctx: ActionContext[S], who: Character[S], clue: MissedClue) -> None:
        """Someone's check for a clue has failed. If it can yet succeed, see `share_missed`."""

    def fight_ends(self, ctx: ActionContext[S], winner: Side | None) -> None:
        """The fight is decided, and its members are still in it."""

    def session_ends(self, ctx: ActionContext[S]) -> None:
        """The session is being closed, and its number is still the old one."""

    def session_starts(self, ctx: ActionContext[S], who: Character[S]) -> None:
        """A new session starts for this living character."""
