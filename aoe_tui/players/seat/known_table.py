"""The table as one player knows it, on which their commands are checked and tried out.

Every refusal that a seat is given a reason for comes from here, so none can tell of a secret.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from random import Random
from typing import NamedTuple

from aoe_tui.core.catalogues import Language
from aoe_tui.core.context import ActionContext, ForceNeeded, Hint, View
from aoe_tui.core.dice.check import Check
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.events.people import people_in
from aoe_tui.core.execute import DiceOwed, execute, load_state
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.naming import with_words_named
from aoe_tui.core.grammar.seat_words import Player
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import MessageField, Refusal
from aoe_tui.core.model.abilities import Amount
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.roll import Die, Roll
from aoe_tui.core.rules.amounts import OTHER, references_in
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.offers import is_answer
from aoe_tui.players.seat.actor import with_actor
from aoe_tui.players.seat.words import allowed_verb, read_line, seat_grammar, without_guesses
from aoe_tui.session.history import Head, MemoryStore
from aoe_tui.session.previews import Preview
from aoe_tui.session.table import Table


class Tried(NamedTuple):
    """What trying a command out has shown."""

    typed_rolls: int
    """How many rolls its typed faces may go to."""
    takes_turn: bool
    dice: int = 0
    """How many it threw."""


class KnownTable(Table):
    """A table made from a projection, without what its player may not spend. Forms run on it."""

    def __init__(self, known: View, pc: Character, language: Language) -> None:
        game = known.game
        own = View(game, load_state(game, known.state.saved()))
        game.withhold(own, own.state.characters[pc.id])
        super().__init__(MemoryStore(Head(game.name, own.state.saved())), language=language)
        self.grammar = seat_grammar(game)
        self.pc = self.state.characters[pc.id]
        self._player = Player(known, pc, lambda who: who.name)

    def read(self, line: str) -> Command:
        return read_line(self.game, with_actor(self.grammar, self, self.pc, line), self.saved_names)

    def require_usable(self, verb: Verb) -> None:
        """Refuse a verb that the seat may not use just now."""
        assert verb.seat
        if self.state.pending and not (verb.query or verb.aside or is_answer(verb.name)):
            raise Refusal("seat.waiting")
        verb.needs(self)
        verb.seat.needs(self, self.pc)

    def as_actor(self, command: Command) -> Command:
        """Return a command with the seat's PC as its actor. Refuse one that names another."""
        return self._resolved(command, self._player, only_actor=True)

    def checked(self, command: Command, *, in_odds: bool = False) -> Command:
        """Refuse what the seat may not do, or return the command with every name in full."""
        verb = allowed_verb(self.game, self.pc, command, in_odds=in_odds)
        assert verb.seat
        try:
            command = self.as_actor(command)
            self.require_usable(verb)
            command = verb.seat.restrict(self._player.view, self._player.pc, command)
            return self._resolved(command, self._player)
        except Refusal as refusal:
            refusal.message = with_words_named(self.grammar, verb, refusal.message)
            raise

    def renamed(self, checked: Command, name_of: Callable[[Character], str]) -> Command:
        """Return a checked command with other names for its people."""
        return self._resolved(checked, self._player._replace(name_of=name_of))

    def try_out(self, checked: Command, hints: list[Hint] | None = None) -> Tried:
        """Run a checked command on a copy, to raise any refusal that the player may be told.

        `hints` gets those of its hints that are sure to hold, even if it is refused.
        """
        rule = self.grammar[checked.verb].seat
        assert rule
        if rule.trial is None:
            return Tried(typed_rolls=1, takes_turn=False)
        ctx = _Trial(self)
        ctx.hints = []
        try:
            with without_word_on_force():
                execute(ctx, rule.trial(checked), start_turns=False)
        except DiceOwed:
            others = [who for who in ctx.owing if who.id != self.pc.id]
            if others:
                raise Refusal("seat.others-dice", who=others) from None
            raise DiceOwed("seat.dice-owed") from None
        finally:
            if hints is not None:
                rests_on_foe = bool(ctx.met) and rule.odds != "chance"
                hints += [hint for hint in ctx.hints if _is_sure(hint, rests_on_foe=rests_on_foe)]
        takes_turn = _turns_used(ctx) != _turns_used(self)
        return Tried(count_typed_rolls(ctx.resolver.thrown), takes_turn, len(ctx.resolver.thrown))

    def preview(self, command: Command) -> Preview:
        """Try a form's command out. It gives no events, as the foes' sheets are blank."""
        verb = self.grammar[command.verb]
        hints: list[Hint] = []
        refusal = None
        try:
            if not verb.query:
                self.try_out(self.checked(without_guesses(verb, command)), hints)
        except Refusal as error:
            refusal = error
        return Preview(hints, [], refusal)

    def usable_verbs(self) -> list[Verb]:
        """Return the verbs that the seat may use just now."""
        usable = []
        for verb in self.grammar.values():
            with suppress(Refusal):
                self.require_usable(verb)
                usable.append(verb)
        return usable

    def _resolved(self, command: Command, player: Player, *, only_actor: bool = False) -> Command:
        values = dict(command.values)
        for argument in self.grammar[command.verb].arguments:
            word = argument.seat
            assert word
            if word.is_actor or (argument in command and not only_actor):
                values[argument.key] = word.resolve(player, command.get(argument))
        return Command(command.verb, values)


class _Trial(ActionContext):
    """A run with throwaway dice, in which a player's typed faces go to nobody else's roll."""

    def __init__(self, table: KnownTable) -> None:
        state = load_state(table.game, table.store.head.state)
        super().__init__(table.game, state, Resolver(partial(Random(0).randint, 1)))
        self._pc_id = table.pc.id
        self._has_read_a_blank = False

    def roll(self, check: Check, who: Character | None = None, *, set_off: bool = False) -> Roll:
        if who and who.id != self._pc_id and self.resolver.has_typed:
            raise Refusal("seat.not-own-dice")
        return super().roll(check, who, set_off=set_off)

    def value_of_other(self, other: Character, value: Amount) -> Amount:
        self._has_read_a_blank |= other.side == "foes"
        return value

    def refuse_unless_forced(self, key: str, /, **fields: MessageField) -> None:
        """Leave a condition on a foe's sheet, which is blank here, for the true table to judge."""
        condition = str(fields.get("condition", ""))
        names = [fold(name) for name in references_in(condition)]
        values = {name.removeprefix(OTHER) for name in names if name.startswith(OTHER)}
        if not (self._has_read_a_blank and values.difference(self.game.statuses)):
            super().refuse_unless_forced(key, **fields)


def is_allowed(preview: Preview) -> bool:
    """Return whether nothing but the player's own dice stood in a tried command's way."""
    return preview.refusal is None or isinstance(preview.refusal, DiceOwed)


def _turns_used(view: View) -> object:
    fight = view.state.running
    return fight and (fight.acted, fight.cut_in, fight.one_more)


def count_typed_rolls(dice: Iterable[Die]) -> int:
    """Return how many rolls have a typed face among these dice."""
    return len({die.roll for die in dice if die.typed})


@contextmanager
def without_word_on_force() -> Iterator[None]:
    """Let the rules object with their reason alone, since no seat has `force`."""
    try:
        yield
    except ForceNeeded as refusal:
        raise Refusal("list.plain", items=[refusal.reason]) from None


def _is_sure(hint: Hint, *, rests_on_foe: bool) -> bool:
    """Return whether a hint holds although the foes' sheets are blank."""
    if any(who.seen != "party" for who in people_in(hint.message)):
        return False
    return not rests_on_foe or hint.warns or hint.message.key == "hint.rolls"
