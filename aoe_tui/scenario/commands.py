"""The command that saves a scenario which is given as Markdown."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import PurePath

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.text import printable
from aoe_tui.core.verbs.story.scenarios import CONTENTS, FILE

_SUFFIX = re.compile(r"\.(md|markdown)(\.txt)?$", re.IGNORECASE)
"""Notepad adds `.txt` to the name that it is given."""


def is_scenario_file(path: str) -> bool:
    """Return whether a file's name says that it is Markdown."""
    return bool(_SUFFIX.search(path))


def save_command(markdown: str, default_title: str) -> Command:
    """Return the command that saves a scenario. The Markdown parser is imported only now."""
    from aoe_tui.scenario.reading import read_scenario

    return Command("scenario", {CONTENTS.key: read_scenario(markdown, default_title)})


def title_of_file(path: str) -> str:
    """Return the title of a scenario that has no heading for one. macOS decomposes file names."""
    file = PurePath(path)
    stem = _SUFFIX.sub("", file.name) if is_scenario_file(path) else file.stem
    return printable(unicodedata.normalize("NFC", stem)).strip() or printable(file.name)


def with_file_read(command: Command, read_file: Callable[[str], str]) -> Command:
    """Replace the `file=` of a `scenario` command with what the file holds."""
    if FILE not in command:
        return command
    path = command[FILE]
    others = {key: value for key, value in command.values.items() if key != FILE.key}
    return save_command(read_file(path), title_of_file(path)).with_values(**others)
