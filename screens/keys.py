"""Every key, declared once for the screens, the footer, help, the palette and the reference."""

import unicodedata
from dataclasses import dataclass

from textual import events

from aoe_tui.core.game import Game
from aoe_tui.core.messages import Message
from aoe_tui.session.table import table_grammar

_KANA = str.maketrans("あいうえおアイウエオ・", "aiueoaiueo/")


@dataclass(frozen=True)
class Key:
    name: str
    """A verb whose form it opens, or else the screen's method `action_<name>`."""
    keys: tuple[str, ...]
    """Those after the first are mostly routes that work while an IME is on."""
    verb: bool = False
    footer: bool = False
    at_once: bool = False
    """Whether the verb is done without its form."""

    @property
    def label(self) -> Message:
        return Message(f"{self._entry}.label")

    @property
    def about(self) -> Message:
        return Message(f"{self._entry}.about")

    @property
    def caps(self) -> list[str]:
        """As printed on a keyboard."""
        return [key if len(key) == 1 else key.title() for key in self.keys]

    @property
    def _entry(self) -> str:
        return f"verb.{self.name}" if self.verb else f"key.{self.name}"


def pressed(event: events.Key) -> str:
    """With an IME on, `a` arrives in its full-width form, or as kana."""
    if not (event.character and event.is_printable):
        return event.key
    return unicodedata.normalize("NFKC", event.character).translate(_KANA)


HELP = Key("help", ("?", "f1"), footer=True)
LANGUAGE = Key("language", ("L", "f12"))
QUIT = Key("quit", ("q", "ctrl+q"))
SCREENS = tuple(
    Key(name, (str(number), f"f{number + 4}"))
    for number, name in enumerate(("roster", "combat", "ending", "log"), 1)
)
ANYWHERE = (
    *SCREENS,
    Key("prompt", (":", "f2")),
    Key("search", ("/", "f3")),
    Key("commands", ("ctrl+p",)),
    Key("check", ("c",), verb=True),
    Key("roll", ("r",), verb=True),
    Key("forecast", ("P",), verb=True),
    Key("note", ("n",), verb=True),
    Key("undo", ("z", "ctrl+z"), verb=True, at_once=True),
    Key("redo", ("Z", "ctrl+y"), verb=True, at_once=True),
    LANGUAGE,
    HELP,
    QUIT,
)
ROSTER = (
    Key("add", ("a", "f4"), verb=True, footer=True),
    Key("edit", ("e", "enter"), footer=True),
    Key("skill", ("s",), verb=True, footer=True),
    Key("item", ("i",), verb=True, footer=True),
    Key("remove", ("D", "delete"), verb=True, footer=True),
    Key("fight", ("f", "f9"), verb=True, footer=True),
    Key("text", ("E",)),
    Key("away", ("x",)),
    Key("encounter", ("g",), verb=True),
    Key("join", ("b",), verb=True),
    Key("new-table", ("T",)),
    Key("import", ("I",)),
    Key("rule", ("t",), verb=True),
    Key("pane", ("tab", "shift+tab", "right", "left"), footer=True),
)
COMBAT = (
    Key("use", ("u",), verb=True, footer=True),
    Key("status", ("s",), verb=True, footer=True),
    Key("damage", ("d",), verb=True, footer=True),
    Key("heal", ("h",), verb=True, footer=True),
    Key("guard", ("g",), verb=True, footer=True, at_once=True),
    Key("pass", ("p", "ctrl+n"), verb=True, footer=True, at_once=True),
    Key("join", ("b",), verb=True, footer=True),
    Key("start", ("f", "f9")),
    Key("onward", ("enter",)),
    Key("cure", ("S",), verb=True),
    Key("flee", ("l",), verb=True),
    Key("finish", ("x",), verb=True),
    Key("set", ("e",), verb=True),
    Key("end", ("F",), verb=True),
)
ENDING = (
    Key("step", ("enter",), footer=True),
    Key("write", ("w",), footer=True),
    Key("next", ("N", "f9"), footer=True),
)
LOG = (
    Key("mend", ("e",), footer=True),
    Key("publish", ("v",), footer=True),
    Key("copy", ("y",), footer=True),
    Key("clear", ("escape",)),
)
PICKER = (
    Key("open", ("enter",), footer=True),
    Key("new", ("n", "f4"), footer=True),
    Key("demo", ("d",), footer=True),
    Key("take", ("T",)),
    Key("language", ("L", "f12"), footer=True),
    Key("quit", ("q", "ctrl+q"), footer=True),
)
FORM = (
    Key("accept", ("enter",)),
    Key("field", ("tab",)),
    Key("change", ("left/right",)),
    Key("tick", ("space",)),
    Key("back", ("esc",)),
)
ADVICE = Key("advice", ("f5", "f6", "f7"))
APP_ROLLS = Key("app-rolls", ("ctrl+r",))
BY_SCREEN = {"roster": ROSTER, "combat": COMBAT, "ending": ENDING, "log": LOG}


def keys_of(game: Game, screen: str) -> list[Key]:
    """A screen's keys in a game: its own, the game's where they are free, and those that work anywhere."""
    main = [Key(game.main_verb, ("a", "f4"), verb=True, footer=True)] if screen == "combat" else []
    own = [
        key
        for key in (*main, *BY_SCREEN[screen])
        if not key.verb or key.name in table_grammar(game)
    ]
    taken = {each for key in own for each in key.keys}
    shortcuts = [
        Key(verb, (key,), verb=True, footer=screen == "combat")
        for key, verb in game.shortcuts
        if key not in taken
    ]
    anywhere = [key for key in ANYWHERE if not key.verb or key.name in table_grammar(game)]
    return [*own, *(shortcuts if screen in ("roster", "combat") else []), *anywhere]
