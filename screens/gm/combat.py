"""The combat screen: both sides, what the selected character can do, and the end of the log."""

from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Message, label, message
from aoe_tui.core.model.character import Character, Side
from aoe_tui.core.rules.attacks.closing import awaited_defenders
from aoe_tui.core.rules.fight import actions, one_more, order
from aoe_tui.core.rules.story import current_chapter, current_story, is_under_way
from aoe_tui.core.verbs.recover import RECOVER, with_statuses_left
from aoe_tui.core.verbs.show import turn_label
from aoe_tui.forms.model import FormModel
from aoe_tui.forms.next_move import likely_patient, next_actor, next_move
from aoe_tui.session.history import newest_first
from screens.gm.combat_rows import is_in_danger, option_sections, sheet_sections, side_sections
from screens.gm.order_strip import order_strip
from screens.gm.table_screen import OpenCampaign, TableScreen
from screens.keys import Key
from screens.terminal import WIDE
from widgets import styles
from widgets.grid import Grid
from widgets.lines import Lines
from widgets.log_view import LogView
from widgets.reader import PAGE_STEPS, Reader

_USUAL_WIDTH = 80
_MIN_FIGHT_WIDTH = 76
_MAX_FIGHT_WIDTH = 110
_FOOTER_BETWEEN_ROUNDS = ("start", "use", "status", "damage", "heal", "finish", "help")


class CombatScreen(TableScreen):
    """Runs a fight. The cursor follows the turn, and the status line says what comes next."""

    NAME = "combat"
    SHOWS_LOG = True

    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__(opened)
        self.order_strip = Lines(id="order")
        self.fighters: Grid[int] = Grid(id="fighters", wrap=True, pin_headings=True)
        self.options: Grid[int] = Grid(id="options", wrap=True)
        self.sheet: Grid[int] = Grid(id="fighter-sheet", wrap=True)
        self.scene_text = Reader(id="scene-text")
        """In a wide window between fights, the open scene, in the place of the sheet."""
        self.recent_log = LogView(self.translator)
        self._drawn_width = 0
        """The width of the window when the screen was last drawn."""
        self._cursor_before_others: int | None = None
        """Where the cursor was before someone else's action moved it, until the next key."""

    def compose_panes(self) -> ComposeResult:
        yield from (self.order_strip, self.fighters, self.options, self.sheet)
        yield from (self.scene_text, self.recent_log)

    def on_resize(self, event: events.Resize) -> None:
        """Put the log beside the fight if there is room. Textual calls the base's handler too."""
        log_width = event.size.width - _fight_width(event.size.width)
        self.recent_log.styles.width = log_width or None
        if self._drawn_width not in (0, event.size.width):
            self.redraw()

    @property
    def selected_character(self) -> Character | None:
        if self.fighters.selected is None:
            return None
        return self.table.state.characters.get(self.fighters.selected)

    # Commands.

    def command_for(self, verb: str) -> Command:
        """Return what a verb's key starts with.

        An open attack is answered before another is made. Damage starts on a contest's losers, and
        healing or a cure on someone who needs it.
        """
        if verb in ("heal", "cure") and self.selected_character:
            patient = likely_patient(self.table, verb, self.selected_character)
            return Command(verb, {"who": (patient.name,)})
        if verb == "attack" and self.table.state.attack:
            return Command("defend")
        fight = self.table.state.running
        if verb == "clash" and fight and fight.phase == "prep":  # It takes a turn, so they start.
            return Command("initiative")
        last_action = self.table.store.head.undo
        if verb == "damage" and last_action:
            losers = self.table.store.entry(last_action).result.get("losers")
            if losers:
                return Command(verb, {"who": tuple(losers)})
        return super().command_for(verb)

    async def accept_form(self, model: FormModel) -> None:
        """Carry out a form, and open the one that has to follow it.

        An attack that was announced needs its answer. An initiative roll after which nobody has a
        turn needs another.
        """
        await super().accept_form(model)
        state = self.table.state
        if state.pending:
            return
        if state.attack:
            self.ask_for_defence()
        elif model.verb.name == "initiative" and not order.waiting(self.table) and state.running:
            self.action_start()

    def ask_for_defence(self) -> None:
        """Open the form for the next defence that no player gives from their seat."""
        awaited = awaited_defenders(self.table)
        unseated = [who for who in awaited if who.rolls != "seat"]
        if unseated:
            named = {} if unseated == awaited else {"who": unseated[0].name}
            self.open_form(Command("defend", named))

    def action_skills(self) -> None:
        """Give the log's room to the selected fighter's skills, or give it back."""
        self.toggle_class("-all-skills")

    def action_start(self) -> None:
        """Start a fight, or roll initiative in the one that is running."""
        self.open_form(Command("initiative" if self.table.state.running else "fight"))

    async def action_onward(self) -> None:
        """Open the form for whatever comes next or, after the fight, leave this screen."""
        actor = next_actor(self.table, self.selected_character)
        command = next_move(self.table, actor)
        if command is None:
            await self._go_on_after_fight()
            return
        if actor and actor is not self.selected_character and not self.table.state.attack:
            self._select(actor)
        if command.verb == self.table.game.main_verb:
            command = self.command_for(command.verb)
        self.open_form(command)

    async def _go_on_after_fight(self) -> None:
        """Go back to a scenario that is under way, or else to the session's end."""
        if is_under_way(self.table):
            await self.opened.switch_to("scenario")
            self.app.question_asked()  # An Enter meant for the fight must give nothing away.
        else:
            await self.opened.switch_to("ending")

    def _statuses_are_left(self) -> bool:
        """Return whether a fight is over, and the party has statuses to clear."""
        state = self.table.state
        return bool(state.fight and not state.running and with_statuses_left(self.table))

    def _someone_has_to_act(self) -> bool:
        return bool(self.table.state.attack or order.waiting(self.table))

    # Drawing.

    def resumed(self) -> None:
        """Catch up. If others have acted unseen, `follow_turn` is about to move the cursor."""
        if all(arrival.is_drawn for arrival in self.table.arrivals):
            self.after_command()
        else:
            self.redraw()

    def after_command(self) -> None:
        """Move the cursor to someone who has to answer or may act, and redraw."""
        if who := self._ready_in_place_of_selected():
            self.fighters.selected = who.id
        self.redraw()

    def follow_turn(self) -> None:
        moves = [arrival for arrival in self.table.unseen if arrival.before_move]
        if len(moves) == 1 or self._cursor_before_others is None:
            self._cursor_before_others = self.fighters.selected
        if who := self._ready_in_place_of_selected():
            self._select(who)

    async def on_key(self, event: events.Key) -> None:
        """Give a key the cursor that the GM saw. Textual calls the base's handler too."""
        before, self._cursor_before_others = self._cursor_before_others, None
        if before is not None and any(arrival.before_move for arrival in self.table.unseen):
            self._draw_fighters(select=before)
            self._draw_options()

    def _ready_in_place_of_selected(self) -> Character | None:
        """Return the first who has to answer or may act, unless one of those is selected."""
        ready = awaited_defenders(self.table) or order.ready(self.table)
        return ready[0] if ready and self.selected_character not in ready else None

    def _select(self, who: Character) -> None:
        self._draw_fighters(select=who.id)
        self._draw_options()

    def redraw(self) -> None:
        self.order_strip.draw(partial(order_strip, self.translator, self.table))
        self._drawn_width = self.app.size.width
        self.recent_log.all_sums = self._drawn_width >= WIDE
        self._draw_fighters()
        self._draw_options()
        self._draw_scene()
        self.set_class(not self.table.state.running, "-no-fight")
        self.recent_log.show(newest_first(self.table.store), self.translator.text("key.log.label"))
        super().redraw()

    def move_cursor(self, rows: int) -> None:
        self.fighters.move(rows)
        self._draw_options()

    def footer_keys(self) -> list[Key]:
        if self._someone_has_to_act():
            return super().footer_keys()
        keys = [key for key in self.screen_keys if key.name in _FOOTER_BETWEEN_ROUNDS]
        if self._statuses_are_left():
            keys = [key for key in self.screen_keys if key.name == RECOVER.name] + keys
        return keys

    def heading(self) -> Text:
        """Return the round and whose turn it is, while a fight is running."""
        fight = self.table.state.running
        if not fight:
            return super().heading()
        if fight.turn is None:
            return Text(self.translator.text("combat.prep"), styles.STRONG)
        turn = (
            turn_label(self.table, fight.turn)
            if fight.individual
            else label("turn-of", str(fight.turn))
        )
        heading = self.translator.text("combat.round", round=fight.round, turn=turn)
        return Text(heading, styles.STRONG)

    def status_hint(self) -> Text:
        """Return what the fight is waiting for."""
        return Text(self.translator.sentences(self._what_comes_next()))

    def _what_comes_next(self) -> list[Message]:
        state = self.table.state
        if state.attack:
            total = state.attack.strike.roll.total
            awaited = awaited_defenders(self.table)
            is_up_to_seats = all(who.rolls == "seat" for who in awaited)
            key = "combat.open-to-seat" if is_up_to_seats else "combat.open"
            return [message(key, who=awaited, total=total)]
        fight = state.fight
        if not fight:
            return [message("combat.no-fight" if state.ids else "combat.nobody")]
        if fight.phase == "over":
            return [self._after_the_fight(fight.winner)]
        if fight.phase == "prep":
            return [message("combat.preparing")]
        return self._who_may_act()

    def _after_the_fight(self, winner: Side | None) -> Message:
        """Say how it ended, and where to go next."""
        goes_on = is_under_way(self.table)
        if self._statuses_are_left():
            return message("scenario-screen.recover" if goes_on else "recover.offer")
        if winner:
            key = "scenario-screen.won" if goes_on else "combat.won"
            return message(key, side=label("side", winner))
        return message("scenario-screen.over" if goes_on else "combat.over")

    def _who_may_act(self) -> list[Message]:
        if holder := one_more.holder(self.table):
            sentences = [message("combat.one-more", who=holder)]
        else:
            sentences = [message("combat.next", who=order.ready(self.table))]
        if hasted := actions.who_may_cut_in(self.table):
            sentences.append(message("combat.hasted", who=hasted))
        # With many fighters, the party's rows may have scrolled out of view.
        if in_danger := [who for who in self.table.state.standing("party") if is_in_danger(who)]:
            sentences.append(message("combat.in-danger", who=in_danger))
        return sentences

    def _draw_fighters(self, select: int | None = None) -> None:
        spare = 0
        if self._drawn_width > _USUAL_WIDTH:
            spare = _fight_width(self._drawn_width) - _MIN_FIGHT_WIDTH
        self.fighters.show(side_sections(self.translator, self.table, spare), select)

    def _draw_scene(self) -> None:
        has_room = self._drawn_width >= WIDE and not self.table.state.running
        story = current_story(self.table) if has_room else None
        scene = current_chapter(self.table, story) if story else None
        self.set_class(scene is not None, "-scene-shown")
        if story and scene:
            from screens.gm.scenario_text import ScenarioText  # It would slow every start.

            paragraphs = ScenarioText(self.translator, self.table, story).of_chapter(scene)
            self.scene_text.show(scene.title, paragraphs)

    def step(self, name: str) -> None:
        """Turn the pages of the scene's text, while that is in view."""
        if name in PAGE_STEPS and self.has_class("-scene-shown"):
            self.scene_text.turn_page(PAGE_STEPS[name])
        else:
            super().step(name)

    def _draw_options(self) -> None:
        who = self.selected_character
        self.options.show(option_sections(self.translator, self.table, who) if who else [])
        if self._drawn_width >= WIDE:
            self.sheet.show(sheet_sections(self.translator, self.table, who) if who else [])


def _fight_width(window_width: int) -> int:
    """Return how much of the window the fight takes. In a wide one, the log has the rest."""
    if window_width < WIDE:
        return window_width
    return max(_MIN_FIGHT_WIDTH, min(window_width * 3 // 5, _MAX_FIGHT_WIDTH))
