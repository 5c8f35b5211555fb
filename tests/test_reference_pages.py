"""The reference's examples are accepted, and the app says what a line with `#` quotes from it."""

import re
from pathlib import Path

import pytest

from aoe_tui.i18n.translator import Translator
from tests.support.tables import table_with

REFERENCE = Path(__file__).parent.parent / "docs" / "reference"
RIN = "add Rin orders=ESP,AI,DI"
ATTACKED_AT_THE_TABLE = (
    f"{RIN} rd=ESP:12 rolls=table",
    "skill Rin Duck for=evade",
    "add Spider kind=enemy hit=50 initiative=90",
    "fight",
)
CRAFTER = (
    "add Sae orders=SF,AI,ET rd=SF:40,AI:10",
    "item Sae Blade rank=B category=melee",
    "item Sae Frame rank=A category=mech",
    "item Sae Cell rank=A category=mech",
)


def example(page, heading):
    """Return the lines of the first block of text after a heading."""
    text = (REFERENCE / f"{page}.md").read_text(encoding="utf-8")
    block = re.search(rf"^#+ {heading}$.*?^```text\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return block[1].splitlines()


@pytest.mark.parametrize(
    ("page", "heading", "game", "before"),
    [
        ("aoe", "Sheets", "aoe", ()),
        ("aoe", "Crafting", "aoe", CRAFTER),
        ("dice", "Dice", "aoe", (RIN,)),
        ("dice", "Chat palettes", "aoe", (RIN,)),
        ("dice", "Changing a value", "aoe", (RIN,)),
        ("fights", "The bestiary and encounters", "aoe", (RIN,)),
        ("language", "The command language", "aoe", ()),
        ("language", "Japanese", "aoe", ("add 凛 orders=ESP,AI,DI",)),
        ("odds", "Odds and advice", "aoe", ()),
        ("own-dice", "The foe's number first", "aoe", ATTACKED_AT_THE_TABLE),
        ("psychic", "The psychic d100 game", "psychic", ()),
        ("verse", "Verse World", "verse", ()),
        ("noisyblue", "NoisyBlue", "noisyblue", ()),
    ],
)
def test_an_example_goes_as_the_page_says(page, heading, game, before):
    table = table_with(*before, game=game)
    told = ""
    for line in example(page, heading):
        if line.startswith("# "):
            assert line.removeprefix("# ") in told
        else:
            command = line.partition("  #")[0].rstrip()
            told = Translator(table.game).sentences(table.run(command).events)
    assert told
