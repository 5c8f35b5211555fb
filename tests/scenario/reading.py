"""A sample scenario, and what players could get of one."""

from pathlib import Path

from aoe_tui.core.model.scenario import MARKS
from aoe_tui.scenario.commands import save_command
from aoe_tui.scenario.reading import read_scenario

SAMPLE_FILE = Path(__file__).with_name("salt_bell.md")
SAMPLE = SAMPLE_FILE.read_text(encoding="utf-8")


def read(text):
    return read_scenario(text, "Untitled")


def save(table, text):
    return table.do(save_command(text, "Untitled"))


def for_players(scenario):
    """Return all the text of a scenario that can come before a player."""
    titles = [scene.title for scene in scenario.scenes]
    titles += [block.title for block in scenario.blocks() if block.kind in MARKS]
    return "\n".join([*titles, *(block.text for block in scenario.blocks())])


def shape(scenario):
    """Return a scenario without its source, its lines' numbers and the GM's text."""
    parts = [scenario.title]
    for chapter in (scenario.overview, *scenario.scenes):
        parts.append(chapter.title)
        for block in chapter.blocks:
            if block.kind == "prepare":
                parts.append([line.strip() for line in block.notes.split("\n")[1:]])
            elif block.kind != "gm":
                parts.append((block.kind, block.title, block.text, block.to, block.vs))
    return parts
