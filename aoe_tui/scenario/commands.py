"""The command that saves a scenario which is given as Markdown."""

import unicodedata
from collections.abc import Callable
from pathlib import PurePath

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.text import printable
from aoe_tui.core.verbs.story.scenarios import CONTENTS, FILE

SUFFIXES = (".md", ".markdown")


def save_command(markdown: str, default_title: str) -> Command:
    """Return the command that saves a scenario. The Markdown parser is imported only now."""
    from aoe_tui.scenario.reading import read_scenario

    return Command("scenario", {CONTENTS.key: read_scenario(markdown, default_title)})


def title_of_file(path: str) -> str:
    """Return the title of a scenario that has no heading for one. macOS decomposes file names."""
    return printable(unicodedata.normalize("NFC", PurePath(path).stem))


def with_file_read(command: Command, read_file: Callable[[str], str]) -> Command:
    """Replace the `file=` of a `scenario` command with what the file holds."""
    if FILE not in command:
        return command
    path = command[FILE]
    others = {key: value for key, value in command.values.items() if key != FILE.key}
    return save_command(read_file(path), title_of_file(path)).with_values(**others)
