"""Write the pages of the docs that are made from declarations. Run it with `make docs`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from aoe_tui.forms.reference import markdown
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import table_grammar
from screens import keys

DOCS = Path(__file__).parent.parent / "docs" / "reference"
GENERATED = (
    "<!-- Made by `make docs`. Change the declarations or the catalogues, not this page. -->\n"
)


def pages() -> dict[Path, str]:
    """Return the text of each generated page."""
    made = {DOCS / "keys.md": _keys()}
    for name, game in GAMES.items():
        translator = Translator(game)
        opening = [
            f"# Commands of {translator(game.title)}\n",
            "[The command language](../language.md) explains the syntax. "
            "Any action also takes these:\n",
        ]
        made[DOCS / "commands" / f"{name}.md"] = iter(
            [*opening, *markdown(translator, table_grammar(game))]
        )
    return {path: GENERATED + "\n".join(lines) + "\n" for path, lines in made.items()}


def _keys() -> Iterator[str]:
    """Yield the lines of the page of keys."""
    first = next(iter(GAMES.values()))
    translator = Translator(first)
    groups: dict[str, Sequence[keys.Key]] = {
        "Anywhere": keys.ANYWHERE,
        "In a form": (*keys.FORM, keys.MORE, keys.NEW_LINE, keys.APP_ROLLS, keys.ADVICE),
        "At an offer": keys.OFFER,
    }
    for screen in keys.SCREENS:
        groups[translator(screen.label)] = [
            key for key in keys.keys_for_screen(first, screen.name) if key not in keys.ANYWHERE
        ]
    groups["Campaign picker"] = keys.PICKER
    yield "# Keys\n\nThe arrows, `j`, `k`, Page Up, Page Down, Home and End move on every screen."
    yield f"These are the keys of {translator(first.title)}. `?` lists each game's own."
    for title, group in groups.items():
        yield f"\n## {title}\n\n| Key | Name | Does |\n|---|---|---|"
        for key in group:
            caps = " ".join(f"`{cap}`" for cap in key.caps)
            yield f"| {caps} | {translator(key.label)} | {translator(key.about)} |"


if __name__ == "__main__":
    for path, text in pages().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
