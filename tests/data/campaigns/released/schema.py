"""All that a campaign file can hold, described from the code: its records, and its lines' words.

`python -m tests.data.campaigns.released.schema` writes the snapshot of a new format or draft.
"""

import json
from pathlib import Path
from typing import Any

from msgspec import inspect

from aoe_tui.core.events.registry import event_types
from aoe_tui.core.model.library import RandomTable
from aoe_tui.core.model.state import State
from aoe_tui.games.registry import GAMES
from aoe_tui.session.history import Entry, Head
from aoe_tui.session.table import table_grammar
from data.campaigns.campaign import LibraryEdit
from data.campaigns.journal import SealedFile
from data.campaigns.storage import DRAFT, FORMAT

FOLDER = Path(__file__).parent
SNAPSHOT = (
    FOLDER
    / "schemas"
    / (f"format-{FORMAT}-draft-{DRAFT}.json" if DRAFT else f"format-{FORMAT}.json")
)


def stored_types(game):
    roots = {
        "state": State[game.sheet, game.board],
        "head": Head,
        "entry": Entry[Any],
        "table": RandomTable,
        "library-edit": LibraryEdit,
        "sealed-file": SealedFile,
    }
    return roots | event_types(game.package)


def records_of(game):
    """Return each stored record's type information, under the path by which it is first reached."""
    records = {}

    def visit(info, path):
        if isinstance(info, inspect.StructType):
            if any(info.cls == known.cls for known in records.values()):
                return
            path = info.tag or path
            records[path] = info
            for field in info.fields:
                visit(field.type, f"{path}.{field.encode_name}")
        else:
            for inner in parts_of(info):
                visit(inner, path)

    roots = stored_types(game)
    for root, info in zip(roots, inspect.multi_type_info(roots.values()), strict=True):
        visit(info, root)
    return records


def parts_of(info):
    """Return the types that a union or a container is made of."""
    if isinstance(info, inspect.NamedTupleType):
        return [field.type for field in info.fields]
    single = [
        getattr(info, name)
        for name in ("key_type", "value_type", "item_type")
        if hasattr(info, name)
    ]
    return [*single, *getattr(info, "types", ()), *getattr(info, "item_types", ())]


def describe(info, records):
    """Describe a type by what a file holds of it, so that renaming a class changes nothing."""
    if isinstance(info, inspect.StructType):
        return next(f"<{path}>" for path, record in records.items() if record.cls == info.cls)
    if isinstance(info, inspect.LiteralType):
        return " | ".join(sorted(map(repr, info.values)))
    parts = [describe(inner, records) for inner in parts_of(info)]
    if isinstance(info, inspect.UnionType):
        return " | ".join(sorted(parts))
    name = type(info).__name__.removesuffix("Type").lower().replace("vartuple", "list")
    return f"{name}[{', '.join(parts)}]" if parts else name


def schema_of(game):
    records = records_of(game)
    return {
        path: {field.encode_name: describe(field.type, records) for field in record.fields}
        for path, record in sorted(records.items())
    }


def words_of(game):
    """Return each verb with its words, which stored lines are written in."""
    return {
        name: sorted(argument.key for argument in verb.arguments)
        for name, verb in table_grammar(game).items()
    }


def write_snapshot():
    games = []
    for name, game in GAMES.items():
        parts = []
        for title, rows in (("records", schema_of(game)), ("words", words_of(game))):
            lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(row)}" for key, row in rows.items())
            parts.append(f'"{title}": {{\n{lines}\n}}')
        games.append(f'"{name}": {{{", ".join(parts)}}}')
    with SNAPSHOT.open("x", encoding="utf-8") as file:
        file.write("{\n" + ",\n".join(games) + "\n}\n")


if __name__ == "__main__":
    write_snapshot()
