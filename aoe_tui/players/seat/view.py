"""All that a seat's page is made from. It has no way back to the campaign."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256

import msgspec

from aoe_tui.core.catalogues import Language
from aoe_tui.core.context import View
from aoe_tui.core.events.story import Received
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Message, Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.panels import Panel
from aoe_tui.core.verbs.show import SHOW
from aoe_tui.forms.model import FormModel
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds import queries
from aoe_tui.players.seat import odds
from aoe_tui.players.seat.forms import seat_form
from aoe_tui.players.seat.known_table import KnownTable
from aoe_tui.players.seat.prompts import Answer, Prompt, calls_for, prompts_for
from aoe_tui.players.seat.showing import answer_show
from aoe_tui.players.seat.words import allowed_verb, without_guesses
from aoe_tui.players.view import PlayersView
from aoe_tui.session.table import Reply

_STAMP_LENGTH = 16


class SeatState:
    """The table at one moment as one player knows it, and what they can do there."""

    def __init__(self, known: View, pc: Character, language: Language) -> None:
        self.known = known
        self.game = known.game
        self.state = known.state
        self.pc = pc
        self.language = language
        self.table = KnownTable(known, pc, language)

    @property
    def stamp(self) -> str:
        """A digest of what their next action depends on. An ally's turn seldom changes it."""
        state = self.state
        fight = state.running
        turn = fight and (fight.round, fight.turn, fight.one_more, self.pc.id in fight.acted)
        attack = state.attack and (state.attack.strike, self.pc.id in state.attack.waiting)
        offers = state.pending and [one for one in state.pending.offers if one.holder == self.pc.id]
        standing = [who.name for who in state.standing()]
        parts = (state.session, turn, attack, offers, standing, self.pc)
        return sha256(msgspec.json.encode(parts)).hexdigest()[:_STAMP_LENGTH]

    def sheet(self) -> Sequence[Panel]:
        """Return the panels of the PC's sheet."""
        return self.game.panels.sheet(self.known, self.pc)

    def verbs(self) -> list[Verb]:
        """Return the verbs that the seat may use just now."""
        return self.table.usable_verbs()

    def prompts(self) -> list[Prompt]:
        """Return what the player is asked just now."""
        return prompts_for(self.table)

    def form(self, verb_name: str, given: Mapping[str, object]) -> FormModel:
        """Open a verb's form, with the given values in place of those that it would start with."""
        return seat_form(self.table, verb_name, given)

    def command_of(self, model: FormModel) -> Command:
        """Return what a form sends, or refuse it if a box is unreadable or unfilled."""
        if model.input_error:
            raise model.input_error
        return without_guesses(model.verb, model.command)

    def format_command(self, command: Command) -> str:
        """Write a command as a line that the seat takes."""
        return self.table.format_command(self.table.as_actor(command))

    def odds(self, command: Command) -> odds.SeatOdds | None:
        """Return what the player may know of a command's odds, if anything. It can be slow."""
        with suppress(Refusal):
            return odds.seat_odds(self.table, command)
        return None

    def advice(self, command: Command) -> list[Answer]:
        """Return a few good ways to spend on a command, the best first. It can be slow."""
        with suppress(Refusal):
            return odds.suggested_answers(self.table, command)
        return []

    def is_query(self, line: str) -> bool:
        """Return whether a line only asks. Refuse one that the seat cannot read."""
        return self.table.grammar[self.table.read(line).verb].query

    def ask(self, line: str) -> Reply:
        """Answer a line of `show`, `odds` or `advise`."""
        return self.answer(self.table.read(line))

    def answer(self, query: Command) -> Reply:
        """Answer a command of `show`, `odds` or `advise`."""
        allowed_verb(self.game, self.pc, query, in_odds=False)
        if query.verb == SHOW:
            result, lines = answer_show(self.known, query)
        elif query.verb == queries.ODDS.name:
            result, lines = odds.answer_odds(self.table, self.table.read(query[queries.LINE]))
        else:
            weighed = self.table.read(query[queries.LINE])
            translator = Translator(self.game, self.language)
            result, lines = odds.answer_advice(self.table, weighed, translator)
        return Reply.to_query(result, lines)


class SeatView(SeatState):
    """That, with what the player has seen and been given."""

    def __init__(
        self,
        known: View,
        pc: Character,
        language: Language,
        players_view: PlayersView,
        handouts: Sequence[Received],
    ) -> None:
        super().__init__(known, pc, language)
        self.players_view = players_view
        self.handouts = handouts
        """Newest first."""

    @property
    def calls(self) -> list[Message]:
        """What the table, or this player, is waiting for."""
        return [*self.players_view.calls, *calls_for(self.table)]
