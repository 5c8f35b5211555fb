"""What the screens show of a game that has no panels of its own."""

from collections.abc import Sequence

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Displayable, Message, label
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character, S, Side
from aoe_tui.core.sheets.collections import SheetCollection
from aoe_tui.core.sheets.common_panels import describe_on_sheet, main_panel, out_of
from aoe_tui.core.sheets.panels import Panel, Panels, Row, SessionEnd


class PlainPanels(Panels[S]):
    """Panels that list a sheet's fields and collections, and add nothing to the combat screen."""

    def headings(self, side: Side) -> Sequence[Message]:
        return ()

    def columns(self, view: View[S], who: Character[S]) -> Sequence[Displayable]:
        return ()

    def options(self, view: View[S], who: Character[S]) -> Sequence[Row]:
        return ()

    def sheet(self, view: View[S], who: Character[S]) -> Sequence[Panel]:
        rows = [
            Row([field.argument.label, field.argument.value_type.write(field.get(who))])
            for field in view.game.fields
        ]
        collections = [_collection_panel(view, things, who) for things in view.game.collections]
        return [main_panel(view, who, rows), *collections]

    def session_end(self, view: View[S]) -> SessionEnd:
        rows = [
            Row([who.name, out_of(who.hp, who.max_hp), label("state", who.condition)])
            for who in view.state.roster
            if who.kind == "pc"
        ]
        headings = [label("column", name) for name in ("pc", "hp", "state")]
        return SessionEnd(Panel(headings, rows))


def _collection_panel(
    view: View, collection: SheetCollection[NamedEffects], who: Character
) -> Panel:
    add = Command(collection.name, {"who": who.name})
    rows = []
    for thing in collection.of(who):
        edit = Command(collection.name, {"who": who.name, collection.name: thing.name})
        rows.append(Row([thing.name, describe_on_sheet(view, thing)], edit, thing.text))
    return Panel([label("verb", f"{collection.name}.label")], rows, add)
