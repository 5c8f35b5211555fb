"""The combat screen: both sides, what the selected one can do, and the newest of the log."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Message, label, message
from aoe_tui.core.model.character import Character, Side
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight import actions, one_more, order
from aoe_tui.core.rules.statuses import status_labels
from aoe_tui.core.verbs.attack import awaited_defenders
from aoe_tui.core.verbs.moves import GUARD
from aoe_tui.core.verbs.show import turn_label
from aoe_tui.forms.model import FormModel
from aoe_tui.session.history import newest_first
from screens import keys
from screens.gm.table_screen import OpenCampaign, TableScreen
from screens.keys import Key
from widgets import styles
from widgets.grid import Grid, Item, Section
from widgets.log_view import LogView

_WIDEST_NAME = 14
_TURN_LOOKS = {"now": styles.WARNING, "more": styles.WARNING, "next": styles.STRONG}


class CombatScreen(TableScreen):
    NAME = "combat"
    SHOWS_LOG = True

    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__(opened)
        self.fighters: Grid[int] = Grid(id="fighters")
        self.options: Grid[int] = Grid(id="options", wrap=True)
        self.recent = LogView(self.translator)

    def panes(self) -> ComposeResult:
        yield from (self.fighters, self.options, self.recent)

    @property
    def subject(self) -> Character | None:
        return self.table.state.characters.get(self.fighters.selected or 0)

    def resumed(self) -> None:
        self.acted()

    def acted(self) -> None:
        """The next to act is selected."""
        self.redraw()
        ready = awaited_defenders(self.table) or order.ready(self.table)
        if ready and self.subject not in ready:
            self.fighters.show(self._sides(), ready[0].id)
            self._draw_options()

    async def accept(self, model: FormModel) -> None:
        """A number that was just announced is answered next."""
        await super().accept(model)
        if self.table.state.attack:
            self.open_form(Command("defend"))
        elif (
            model.verb.name == "initiative"
            and not order.waiting(self.table)
            and self.table.state.running
        ):
            self.action_start()

    def about_subject(self, name: str) -> Command:
        """An open attack is answered, and the damage after an opposed check goes to those who lost it."""
        if name == "attack" and self.table.state.attack:
            return Command("defend")
        last = self.table.store.head.undo
        if (
            name == "damage"
            and last
            and (losers := self.table.store.entry(last).result.get("losers"))
        ):
            return Command(name, {"who": tuple(losers)})
        return super().about_subject(name)

    def redraw(self) -> None:
        self.fighters.show(self._sides())
        self._draw_options()
        self.recent.show(newest_first(self.table.store), self.translator.text("key.log.label"))
        super().redraw()

    def move(self, rows: int) -> None:
        self.fighters.move(rows)
        self._draw_options()

    def action_start(self) -> None:
        self.open_form(Command("initiative" if self.table.state.running else "fight"))

    def action_onward(self) -> None:
        if self.table.state.attack or order.waiting(self.table):
            self.open_form(self.about_subject(self.table.game.main_verb))
        else:
            self.action_start()

    def footer_keys(self) -> Iterable[Key]:
        if self.table.state.attack or order.waiting(self.table):
            return super().footer_keys()
        return (
            key
            for key in self.own_keys
            if key.name in ("start", "use", "status", "damage", "heal", "finish")
            or key is keys.HELP
        )

    def heading(self) -> Text:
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
        return Text(
            self.translator.text("combat.round", round=fight.round, turn=turn), styles.STRONG
        )

    def advice(self) -> Text:
        return Text(self.translator.sentences(self._next()))

    def _next(self) -> list[Message]:
        table, fight = self.table, self.table.state.fight
        if table.state.attack:
            return [
                message(
                    "combat.open",
                    who=awaited_defenders(table),
                    total=table.state.attack.strike.roll.total,
                )
            ]
        if not fight:
            return [message("combat.no-fight" if table.state.ids else "combat.nobody")]
        if fight.phase == "over":
            return [
                message("combat.won", side=label("side", fight.winner))
                if fight.winner
                else message("combat.over")
            ]
        if fight.phase == "prep":
            return [message("combat.preparing")]
        holder, hasted = one_more.holder(table), actions.may_cut_in(table)
        now = (
            message("combat.one-more", who=holder)
            if holder
            else message("combat.next", who=order.ready(table))
        )
        return [now, *([message("combat.hasted", who=hasted)] if hasted else [])]

    def _members(self) -> list[Character]:
        state = self.table.state
        return [
            who
            for who in state.roster
            if not who.away and (not state.running or who.id in state.running.members)
        ]

    def _sides(self) -> list[Section[int]]:
        members = self._members()
        names = [self.translator(label("group", side)) for side in ("party", "foes")] + [
            who.name for who in members
        ]
        width = min(_WIDEST_NAME, max(Text(name).cell_len for name in names))
        return [
            self._side(side, [who for who in members if who.side == side], width)
            for side in ("party", "foes")
        ]

    def _side(self, side: Side, members: Sequence[Character], width: int) -> Section[int]:
        marks = side == "foes" and self.table.state.rules.counterattack == "on"
        headings = [
            *(label("group", side), message("combat.turn"), message("combat.hp")),
            *self.table.game.panels.headings(side),
            *([message("combat.mark")] if marks else []),
            message("combat.statuses"),
        ]
        return Section(
            [*map(self.translator, headings)],
            [self._row(who, width, marks=marks) for who in members],
        )

    def _row(self, who: Character, width: int, *, marks: bool) -> Item[int]:
        translator, game = self.translator, self.table.game
        cells = [
            styles.name_in(who.name, width),
            self._turn(who),
            Text.assemble(f"{who.hp:>2}/{who.max_hp:<2} ", styles.meter(who.hp, who.max_hp)),
            *(Text(translator(value)) for value in game.panels.columns(who)),
        ]
        if marks:
            mark = counterattack.marked(self.table, who)
            anyone = Text(translator.text("combat.anyone") if who.up else "", styles.QUIET)
            cells.append(styles.name_in(mark.name, 8, styles.WARNING) if mark else anyone)
        cells.append(Text(self._statuses(who), styles.WARNING))
        if not self.table.state.is_standing(who):
            for cell in cells:
                cell.stylize(styles.QUIET)
        return Item(cells, who.id)

    def _statuses(self, who: Character) -> str:
        guarding = [message("combat.guarding")] * bool(who.boost(GUARD)) + [
            message("combat.hidden")
        ] * who.hidden
        return self.translator.text("list.plain", items=status_labels(self.table, who) + guarding)

    def _turn(self, who: Character) -> Text:
        """A word, never only a colour, after their place if the order is individual."""
        fight, word = self.table.state.running, order.turn_status(self.table, who)
        place = f"{fight.order.index(who.id) + 1} " if fight and who.id in fight.order else ""
        text = self.translator(label("turn-word", word)) if word else ""
        return styles.fitted(
            Text(place + text, _TURN_LOOKS.get(word or "", "")), max(6, cell_len(place + text))
        )

    def _draw_options(self) -> None:
        who, translator = self.subject, self.translator
        if who is None:
            self.options.show([])
            return
        title = who.name
        if who is one_more.holder(self.table):
            barred = one_more.barred(self.table, who)
            title = (
                translator.text("combat.more-but", who=who, skills=barred)
                if barred
                else translator.text("combat.more", who=who)
            )
        rows = [
            [Text(translator(cell)) for cell in row.cells]
            for row in self.table.game.panels.options(self.table, who)
        ]
        if len(who.statuses) > 1:
            rows.append(
                [
                    Text(translator.text("combat.statuses")),
                    Text(self._statuses(who), styles.WARNING),
                ]
            )
        self.options.show(
            [Section([title], [Item(cells) for cells in rows])] if rows or title != who.name else []
        )
