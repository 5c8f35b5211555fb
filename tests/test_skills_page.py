"""Every example of docs/reference/skills.md is played, and the log says what the page quotes."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator
from tests.support.tables import table_with

PAGE = Path(__file__).parent.parent / "docs" / "reference" / "skills.md"
REFUSED = "Refused: "


def read_examples():
    """Return the heading and the lines of each code block."""
    examples = []
    heading = ""
    pattern = r"^#+ (?P<heading>[^\n]*)|^```\w*\n(?P<block>.*?)^```"
    text = PAGE.read_text(encoding="utf-8")
    for match in re.finditer(pattern, text, re.MULTILINE | re.DOTALL):
        if match["heading"]:
            heading = match["heading"]
        else:
            examples.append((heading, match["block"].splitlines()))
    return examples


def play(table, line):
    """Return what the GM is told, with a refusal marked as the page marks it."""
    translator = Translator(table.game)
    try:
        return translator.sentences(table.run(line).events)
    except Refusal as refusal:
        return REFUSED + translator(refusal.message)


(_, CAST), *EXAMPLES = read_examples()


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("lines", [pytest.param(lines, id=title) for title, lines in EXAMPLES])
def test_an_example_goes_as_the_page_says(lines, seed):
    assert lines[-1].startswith("# "), "An example ends with what it comes to."
    table = table_with(*CAST, seed=seed)
    for line, following in pairwise(lines):
        if line.startswith("# "):
            continue
        told = play(table, line)
        quote = following.removeprefix("# ") if following.startswith("# ") else ""
        assert told.startswith(REFUSED) == quote.startswith(REFUSED), f"{line}: {told}"
        rest = told
        for sentence in filter(None, re.split(r"(?<=\.) ", quote)):
            assert sentence in rest, f"{line}: {told}"
            rest = rest.partition(sentence)[2]
