"""What the headings, quotes and marks of a file are read as."""

import pytest

from aoe_tui.scenario.reading import MAX_LENGTH
from tests.scenario.reading import SAMPLE, read, shape
from tests.support.tables import refusal_of


def blocks_of(body):
    """Return the kind and the players' text of each block of a scene."""
    [scene] = read(f"# T\n## S\n{body}").scenes
    return [(block.kind, block.text) for block in scene.blocks]


def test_the_sample():
    assert shape(read(SAMPLE)) == [
        "The Salt Bell",
        "",
        "The causeway",
        (
            "opening",
            "",
            "The road runs out across the mud.\n\nA bell rings under the water.",
            (),
            None,
        ),
        ("handout", "Ferry notice", "No crossings after dusk, by order of the parish.", (), None),
        ("handout", "古い手紙", "鐘を引き上げてはならない。", ("Rin", "黒田"), None),
        "The vestry",
        ("opening", "", "Wet footprints lead to the safe.", (), None),
        ("npc", "Sexton Abe", "A deaf old man, with rope burns on his palms.", (), None),
        ("clue", "The register", "Three pages are cut out.", (), 30),
        ("clue", "The register", "The stubs all bear one family's name.", (), 55),
        ("aloud", "", "The tide turns.", (), None),
        "The belfry",
        [
            "add Drowned kind=enemy hp=9 template",
            'add "Bell Warden" kind=boss hp=45 template',
            'encounter Ringers Drowned:2,"Bell Warden"',
        ],
    ]


@pytest.mark.parametrize(
    ("text", "title", "scenes"),
    [
        ("Only text.", "Untitled", []),
        ("# A\n# B\n## C", "Untitled", ["A", "B"]),
        ("### T\n##### A\n###### x\n##### B", "T", ["A", "B"]),
        ("## A\n# T\n## B", "T", ["A", "B"]),
        ("#T\n＃＃Ａ\n＃＃\u3000B\n\u200b##\xa0C ##", "T", ["Ａ", "B", "C"]),
        ("T\n===\nA\n---", "Untitled", []),
        ("# T\n## Handout: H\n## Clue\n## NPC: N", "T", ["Clue"]),
        ("# T\n#horror #one-shot\n## A", "T", ["A"]),
        ("# T\n```sh\n# no\n```\n    # no\n> # no\n## A", "T", ["A"]),
        ("# T\n## **A** [[b|B]] %% c %%\n%%\n## no\n%%\n<!--\n## no\n-->", "T", ["A B"]),
        ("---\n# no\na: b\n---\n# T\n## A", "T", ["A"]),
        ("+++\na = 1\n+++\n# T\n## A", "T", ["A"]),
        ("---\n\n# T\n\nTime: dusk\n## A\n---\n## B", "T", ["A", "B"]),
        ("# T\n## A\n" + "".join(f"{'  ' * n}- x\n" for n in range(30)) + "## B", "T", ["A", "B"]),
    ],
)
def test_the_title_and_the_scenes(text, title, scenes):
    scenario = read(text)
    assert (scenario.title, [scene.title for scene in scenario.scenes]) == (title, scenes)


@pytest.mark.parametrize(
    ("body", "blocks"),
    [
        ("x\n\n> a\n\n> b", [("gm", ""), ("opening", "a"), ("gm", ""), ("aloud", "b")]),
        ("### x\n> a", [("gm", ""), ("aloud", "a")]),
        ("> a\nx\n> b", [("opening", "a"), ("gm", ""), ("aloud", "b")]),
        ("＞a\n\u3000＞＞ b\n> > c", [("opening", "a\nb\nc")]),
        ("> [!note]\n> x\n\n> a", [("gm", ""), ("opening", "a")]),
        ("> a %% x\n> y\n> z %% b\n> %% x %%\n> c", [("opening", "a\n b\nc")]),
        ("```\n> x\n```", [("gm", "")]),
        ("### Handout: H\na\n***\nx\n> b", [("handout", "a"), ("gm", ""), ("aloud", "b")]),
        ("### Handout: H\na\n#### x\ny", [("handout", "a"), ("gm", "")]),
        ("### NPC: N\nx\n> a\n\n> b\n\nx\n> c", [("npc", "a\n\nb"), ("aloud", "c")]),
        ("> [!info]\n> ```aoe-tui\n> add X\n> ```", [("gm", ""), ("prepare", "")]),
    ],
)
def test_the_blocks_of_a_scene(body, blocks):
    found = blocks_of(body)
    assert [block for block in found if block[0] != "gm"] == [b for b in blocks if b[0] != "gm"]
    assert found[0] == blocks[0]


def test_the_overview_has_marks_and_nothing_to_read_aloud():
    overview = read("# T\n> x\n### Handout: H\na\n## S").overview
    assert [(block.kind, block.text) for block in overview.blocks] == [("gm", ""), ("handout", "a")]


@pytest.mark.parametrize(
    ("heading", "mark"),
    [
        ("HANDOUT:A", ("handout", "A", (), False, None)),
        ("ハンドアウト：手紙\u3000ｔｏ＝凛、黒田", ("handout", "手紙", ("凛", "黒田"), True, None)),
        ("ﾊﾝﾄﾞｱｳﾄ: A", ("handout", "A", (), False, None)),
        ("ｈｏ：A", ("handout", "A", (), False, None)),
        ("HO1: A", ("handout", "A", (), True, None)),
        ("HO2：", ("handout", "HO2", (), True, None)),
        ("【秘匿】HO：A", ("handout", "A", (), True, None)),
        ("Handout: A（秘匿）", ("handout", "A（秘匿）", (), True, None)),
        ("Handout: A to=Dr. Abe, Rin", ("handout", "A", ("Dr. Abe", "Rin"), True, None)),
        ("Handout: A (to=Rin)", ("handout", "A", ("Rin",), True, None)),
        ("Handout: A %% to=Rin %%", ("handout", "A", (), True, None)),
        ("**Handout:** Photo: 1931", ("handout", "Photo: 1931", (), False, None)),
        ("■情報：帳簿ｖｓ＝３０", ("clue", "帳簿", (), False, 30)),
        ("手がかり: A vs = 5 to=Rin", ("clue", "A", ("Rin",), True, 5)),
        ("npc: [[People/Abe|Sexton]]", ("npc", "Sexton", (), False, None)),
    ],
)
def test_a_mark(heading, mark):
    [block] = read(f"### {heading}\ntext").blocks()
    assert (block.kind, block.title, block.to, block.is_private, block.vs) == mark


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("### Handout:", "Line 5: This mark has no title"),
        ("### Handout: A too=Rin", "Line 5: A mark takes only"),
        ("### Handout: A to=", "Line 5: to= names nobody"),
        ("### Handout: A vs=3", "Line 5: Only a clue"),
        ("### Clue: A to=Rin vs=3", "Line 5: A mark takes only"),
        ("### Clue: A vs=hard", 'Line 5: "hard" is not a whole number'),
        ("## A\n## ａ", "Line 6: ａ is also the title at line 5"),
        ("### Handout: A\n### Clue: A vs=3", "Line 6: A is also the title at line 5"),
        ("a %% b", "Line 5: The comment that starts with %% is never closed"),
        ("\n<!-- b -> c", "Line 6: The comment that starts with <!-- is never"),
        ("<aside>", "Line 5: The comment that starts with <aside is never"),
        ("```aoe-tui\nadd A", "Line 5: This code block is never closed"),
        ("```\n## A\n```aoe-tui\nadd A\n```", "Line 5: This code block is never closed"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_fault_is_refused_with_its_line_in_the_file(text, cause, line_end):
    file = f"---\na: b\n---\n# T\n{text}".replace("\n", line_end)
    assert refusal_of(lambda: read(file)).startswith(cause)


def test_the_limit():
    assert read("a" * MAX_LENGTH).title == "Untitled"
    assert "at most 1" in refusal_of(lambda: read("a" * (MAX_LENGTH + 1)))
    assert refusal_of(lambda: read(" \n")) == "The scenario is empty."
