"""The example of docs/reference/scenarios.md is played, and the log says what the page quotes."""

import re
from pathlib import Path

from tests.support.tables import said, table_with

PAGE = (Path(__file__).parent.parent / "docs" / "reference" / "scenarios.md").read_text(
    encoding="utf-8"
)


def first_block(fence, tag):
    return re.search(rf"^{fence}{tag}\n(.*?)^{fence}$", PAGE, re.MULTILINE | re.DOTALL)[1]


def test_the_example_goes_as_the_page_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bell.md").write_text(first_block("````", "markdown"), encoding="utf-8")
    table = table_with("add Rin orders=ESP,AI,DI", "scenario file=bell.md")
    lines = first_block("```", "text").splitlines()
    for command, quoted in zip(lines[::2], lines[1::2], strict=True):
        sentences = said(table, command)
        assert quoted.removeprefix("# ") in sentences
        assert "boot" not in sentences
    shown = table.run("show scenario").result
    assert (shown["played"], shown["unshared"]) == (
        ["The causeway", "The vestry"],
        ["The register"],
    )
    assert table.state.running
