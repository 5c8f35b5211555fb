"""The peer of the screens: a Textual app with one table and a log, to which Enter adds a line."""

from textual.app import App
from textual.widgets import DataTable, RichLog


class Bare(App):
    AUTO_FOCUS = None
    CSS = "DataTable, RichLog { height: 1fr; }"

    def compose(self):
        yield DataTable()
        yield RichLog()

    def on_mount(self):
        self.count = 0
        self.query_one(DataTable).add_columns("Party", "HP")
        self.query_one(DataTable).add_rows([(f"Name{number}", 10) for number in range(7)])

    def key_enter(self):
        self.count += 1
        self.query_one(RichLog).write(f"line-{self.count}-added")


Bare().run()
