"""Every key, declared once for the screens, the footer, help, the palette and the reference."""

import unicodedata
from collections.abc import Iterable

from msgspec import Struct
from textual import events

from aoe_tui.core.game import Game
from aoe_tui.core.messages import Message
from aoe_tui.session.table import table_grammar

_KANA_TO_KEYS = str.maketrans("あいうえおアイウエオ・", "aiueoaiueo/")


class Key(Struct, frozen=True):
    """Something that the GM can do on a screen, and the keys that do it."""

    name: str
    """The verb whose form it opens, or else the screen's method `action_<name>`."""
    keys: tuple[str, ...]
    """The usual key, then alternatives, most of which work while an IME is on."""
    verb: bool = False
    """Whether `name` is a verb."""
    in_footer: bool = False
    skips_form: bool = False
    """Whether the verb is carried out at once."""

    @property
    def label(self) -> Message:
        """Its short name."""
        return Message(f"{self._catalogue_entry}.label")

    @property
    def about(self) -> Message:
        """A sentence on what it does."""
        return Message(f"{self._catalogue_entry}.about")

    @property
    def caps(self) -> list[str]:
        """Its keys as they are printed on a keyboard."""
        return [key if len(key) == 1 else key.replace("escape", "esc").title() for key in self.keys]

    @property
    def _catalogue_entry(self) -> str:
        return f"verb.{self.name}" if self.verb else f"key.{self.name}"


def key_name(event: events.Key) -> str:
    """Return the key that was pressed. With an IME on, `a` arrives as `ａ` or as `あ`."""
    if not (event.character and event.is_printable):
        return event.key
    return unicodedata.normalize("NFKC", event.character).translate(_KANA_TO_KEYS)


def find_key(among: Iterable[Key], name: str) -> Key | None:
    """Return the first of these that a key on the keyboard does, if any."""
    return next((key for key in among if name in key.keys), None)


HELP = Key("help", ("?", "f1"), in_footer=True)
LANGUAGE = Key("language", ("L", "f12"))
QUIT = Key("quit", ("q", "ctrl+q"))
SEATS = Key("seats", ("V",))
CLOSE = Key("close", ("escape", "q"))
SCREENS = (
    Key("roster", ("1", "f5")),
    Key("combat", ("2", "f6")),
    Key("ending", ("3", "f7")),
    Key("log", ("4", "f8")),
    Key("scenario", ("5", "f10")),
)
ANYWHERE = (
    *SCREENS,
    Key("prompt", (":", "f2")),
    Key("search", ("/", "f3")),
    Key("commands", ("ctrl+p",)),
    Key("check", ("c",), verb=True),
    Key("roll", ("r",), verb=True),
    Key("forecast", ("P",), verb=True),
    Key("balance", ("B",), verb=True),
    Key("note", ("n",), verb=True),
    Key("undo", ("z", "ctrl+z"), verb=True, skips_form=True),
    Key("redo", ("Z", "ctrl+y"), verb=True, skips_form=True),
    SEATS,
    LANGUAGE,
    HELP,
    QUIT,
)
ROSTER = (
    Key("add", ("a", "f4"), verb=True, in_footer=True),
    Key("edit", ("e", "enter"), in_footer=True),
    Key("skill", ("s",), verb=True, in_footer=True),
    Key("item", ("i",), verb=True, in_footer=True),
    Key("remove", ("D", "delete"), verb=True, in_footer=True),
    Key("fight", ("f", "f9"), verb=True, in_footer=True),
    Key("text", ("E",)),
    Key("away", ("x",)),
    Key("give", ("G",), verb=True),
    Key("encounter", ("g",), verb=True),
    Key("join", ("b",), verb=True),
    Key("define", ("d",), verb=True),
    Key("new-table", ("T",)),
    Key("import", ("I",)),
    Key("rule", ("t",), verb=True),
    Key("pane", ("tab", "shift+tab", "right", "left"), in_footer=True),
)
COMBAT = (
    Key("use", ("u",), verb=True, in_footer=True),
    Key("status", ("s",), verb=True, in_footer=True),
    Key("damage", ("d",), verb=True, in_footer=True),
    Key("heal", ("h",), verb=True, in_footer=True),
    Key("guard", ("g",), verb=True, in_footer=True, skips_form=True),
    Key("pass", ("p", "ctrl+n"), verb=True, in_footer=True, skips_form=True),
    Key("join", ("b",), verb=True, in_footer=True),
    Key("start", ("f", "f9")),
    Key("onward", ("enter",)),
    Key("cure", ("S",), verb=True),
    Key("recover", ("X",), verb=True, skips_form=True),
    Key("flee", ("l",), verb=True),
    Key("finish", ("x",), verb=True),
    Key("set", ("e",), verb=True),
    Key("end", ("F",), verb=True),
    Key("skills", ("tab",)),
)
ENDING = (
    Key("step", ("enter",), in_footer=True),
    Key("wrap-up", ("o",), verb=True, skips_form=True),
    Key("write", ("w",), in_footer=True),
    Key("next", ("N", "f9"), in_footer=True),
)
LOG = (
    Key("unfold", ("enter",)),
    Key("mend", ("e",), in_footer=True),
    Key("publish", ("v",), in_footer=True),
    Key("copy", ("y",), in_footer=True),
    Key("clear", ("escape",)),
)
SCENARIO = (
    Key("play", ("enter",), in_footer=True),
    Key("share", ("s",), verb=True),
    Key("skip", ("x",)),
    Key("say", ("t",), verb=True, in_footer=True),
    Key("whisper", ("W",), verb=True),
    Key("edit-scenario", ("E",), in_footer=True),
    Key("show-recap", ("R",), in_footer=True),
    Key("import", ("I",)),
    Key("read-on", ("tab",), in_footer=True),
    Key("scenario", ("w",), verb=True),
    Key("scene", ("S",), verb=True),
    Key("narrative", ("N",), verb=True),
    Key("fight", ("f", "f9"), verb=True),
    Key("join", ("b",), verb=True),
)
PICKER = (
    Key("open", ("enter",), in_footer=True),
    Key("new", ("n", "f4"), in_footer=True),
    Key("demo", ("d",), in_footer=True),
    Key("take", ("T",)),
    Key("language", ("L", "f12"), in_footer=True),
    Key("quit", ("q", "ctrl+q"), in_footer=True),
)
# While an offer waits, these come before a screen's own keys.
TAKE_OFFER = Key("take-offer", ("enter",))
DECLINE_OFFER = Key("decline-offer", ("escape",))
CHOOSE_OFFER = Key("choose-offer", ("up/down",))
OFFER = (TAKE_OFFER, DECLINE_OFFER, CHOOSE_OFFER)
# The form handles its own keys. These describe them for the footer and the reference.
FORM = (
    Key("accept", ("enter",)),
    Key("field", ("tab",)),
    Key("change", ("left/right",)),
    Key("tick", ("space",)),
    Key("back", ("esc",)),
)
MORE = Key("more", ("ctrl+o",))
NEW_LINE = Key("new-line", ("ctrl+n", "ctrl+j"))
ADVICE = Key("advice", ("f5", "f6", "f7"))
APP_ROLLS = Key("app-rolls", ("ctrl+r",))
BY_SCREEN = {"roster": ROSTER, "combat": COMBAT, "ending": ENDING, "log": LOG, "scenario": SCENARIO}


def keys_for_screen(game: Game, screen: str) -> list[Key]:
    """Return a screen's own keys, then the game's shortcuts, then the keys that work anywhere.

    The key of a verb that the game lacks is left out, and so is a shortcut whose key is taken.
    """
    grammar = table_grammar(game)

    def is_available(key: Key) -> bool:
        return not key.verb or key.name in grammar

    declared = list(BY_SCREEN[screen])
    if screen == "combat":
        declared.insert(0, Key(game.main_verb, ("a", "f4"), verb=True, in_footer=True))
    screen_keys = [key for key in declared if is_available(key)]

    if screen in ("roster", "combat", "scenario"):
        taken = {name for key in screen_keys for name in key.keys}
        for name, verb in game.shortcuts:
            if name not in taken:
                screen_keys.append(Key(verb, (name,), verb=True, in_footer=screen == "combat"))

    return screen_keys + [key for key in ANYWHERE if is_available(key)]
