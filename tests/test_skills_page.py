"""Every example of docs/reference/skills.md is played, and the log says what the page quotes."""

import re
from pathlib import Path

import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator
from tests.support.tables import table_with
from tools.guide.examples import code_blocks, lines_with_quotes

PAGE = Path(__file__).parent.parent / "docs" / "reference" / "skills.md"
REFUSED = "Refused: "


def play(table, line):
    """Return what the GM is told, with a refusal marked as the page marks it."""
    translator = Translator(table.game)
    try:
        return translator.sentences(table.run(line).events)
    except Refusal as refusal:
        return REFUSED + translator(refusal.message)


CAST, *EXAMPLES = code_blocks(PAGE.read_text(encoding="utf-8"))


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.heading)
def test_an_example_goes_as_the_page_says(example, seed):
    lines = lines_with_quotes(example.text)
    assert lines[-1][1], "An example ends with what it comes to."
    table = table_with(*CAST.text.splitlines(), seed=seed)
    for line, quote in lines:
        told = play(table, line)
        assert told.startswith(REFUSED) == quote.startswith(REFUSED), f"{line}: {told}"
        rest = told
        for sentence in filter(None, re.split(r"(?<=\.) ", quote)):
            assert sentence in rest, f"{line}: {told}"
            rest = rest.partition(sentence)[2]
