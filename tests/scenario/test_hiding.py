"""What players get of the text under a mark, and that they never get the GM's."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator
from tests.scenario.reading import for_players, read

INLINE_SECRETS = [
    "%% SECRET %%",
    "％％SECRET％％",
    "%% x\n\n## SECRET\n> SECRET %%",
    "<!-- x -> SECRET -->",
    "<!-- x\n\n### Handout: SECRET\n%% SECRET -->",
    "＜！－－SECRET－－＞",
    "<!— SECRET —>",
    "<details><details>x</details>SECRET</details>",
    "<aside>\n💡 SECRET\n\nSECRET\n</aside>",
    '<span style="display: none">SECRET</span>',
    "<p hidden>SECRET</p>",
    "`%% SECRET %%`",
    "[[SECRET|]]",
    "[[SECRET#SECRET\\|]]",
    "［［SECRET｜］］",
    "![[SECRET.png|SECRET]]",
    "![SECRET](SECRET.png)",
    "![SECRET](C:\\My Files\\SECRET (1).png)",
    '[](SECRET "a) SECRET")',
    "[![SECRET](SECRET)](file:///SECRET)",
    "[](<SECRET) SECRET>)",
    '<img src="SECRET.png" alt="a > SECRET">',
    '<a href="SECRET"></a>',
    "[^SECRET]",
    "^[SECRET [SECRET]]",
]
BLOCK_SECRETS = [
    "> [!note] SECRET\n> SECRET\nSECRET",
    "＞［！warning］-\n＞SECRET",
    "> > [!tip]\n> > SECRET",
    "> %% x %% [!note]\n> %% x\n\n> %% SECRET",
    "> \\[!NOTE\\]\n> SECRET",
    ":::spoiler SECRET\n\nSECRET\n:::",
    "```ad-note\nSECRET\n```",
    "> ~~~dataview\n> SECRET\n> ~~~",
    "```\n<!-- SECRET -->\n```",
    "```aoe-tui\nadd SECRET template\n```",
    "[^1]: SECRET and\nSECRET\n\n    SECRET",
    "[SECRET]: https://example.com/SECRET",
    "[//]: # (SECRET SECRET)",
    "![SECRET][map]\n\n[map]: SECRET.png",
    "^SECRET",
    "<b></b>\n    ```aoe-tui\n    add SECRET template\n    ```",
]


@pytest.mark.parametrize("secret", INLINE_SECRETS)
@pytest.mark.parametrize("start", ["> ", "### Handout: H\n", "### Clue: C\n", "### NPC: N\n> "])
def test_a_secret_within_a_line_is_left_out(start, secret):
    text = for_players(read(f"# T\n## S\n{start}Before {secret}"))
    assert text.rstrip("\n `").endswith("\nBefore")
    assert "SECRET" not in text


@pytest.mark.parametrize("secret", BLOCK_SECRETS)
def test_a_secret_block_is_left_out_of_a_handout(secret):
    [handout, *_] = read(f"### Handout: H\nBefore\n\n{secret}\n\nAfter").blocks()
    assert handout.text == "Before\n\nAfter"


@pytest.mark.parametrize(
    "end", ["%% x %% ### x", "\t＃＃ x", "###", "<hr>", "ーーー", "--- %% x %%"]
)
def test_whatever_looks_like_a_heading_or_a_rule_ends_a_handout(end):
    assert for_players(read(f"### Handout: H\nBefore\n{end}\nSECRET")).strip() == "H\nBefore"


@pytest.mark.parametrize(
    "markdown",
    [
        "## S %% SECRET %%",
        "## S\n> a %% SECRET %%",
        "### HO: H %% SECRET %%\na",
        "### HO: H\n> [!a] SECRET",
    ],
)
def test_the_gm_still_sees_it(markdown):
    assert any("SECRET" in block.notes for block in read(f"# T\n{markdown}").blocks())


@pytest.mark.parametrize(
    ("markdown", "plain"),
    [
        ("**a** _b_ `c*` ==d== \\*e\\* &amp;", "a b c* d *e* &"),
        ("これは**「鍵」**だ", "これは「鍵」だ"),
        ("[[x|a]] [[People/Abe#x]] 見ろ！[[x|海]]", "a Abe 見ろ！海"),
        ("[a](x) [b][x] [x] [c][d]\n\n[x]: y", "a b x [c][d]"),
        (
            "a<br>b <u>c</u> <目星> <script>d</script> [bold]e[/]",
            "a\nb c <目星> <script>d</script> [bold]e[/]",
        ),
        ("* a\n  * b\n1. c", "- a\n  - b\n1. c"),
        ("| a | b |\n|---|:-:|\n| 1 | 2 |", "| a | b |\n| 1 | 2 |"),
        ("```\n#1 *a*\n```", "#1 *a*"),
        ("[Rin]: is anyone there?", "[Rin]: is anyone there?"),
        ("50% of `%%` a\x1b[2J &#x202e;b", "50% of %% a[2J b"),
    ],
)
def test_markdown_becomes_plain_text(markdown, plain):
    [handout] = read(f"### Handout: H\n{markdown}").blocks()
    assert handout.text == plain


STARTS = [
    "",
    "> ",
    "＞",
    "> > ",
    "- ",
    "  ",
    "## Scene ",
    "### Handout: H",
    "### NPC: N",
    "#### x ",
]
WORDS = ["word", "語", " ", "*", "**", "_", "|", "==", "[[a|b]]", "[a](b)", "<b>", "`a`", "(", "&"]
_LINE = st.tuples(
    st.sampled_from(STARTS), st.lists(st.sampled_from(WORDS + INLINE_SECRETS), max_size=4)
).map(lambda parts: parts[0] + "a " + " a ".join(parts[1]))
_SECRET_BLOCK = st.sampled_from(
    [*BLOCK_SECRETS, "#### x\nSECRET", "---\nSECRET", "### NPC: M\nSECRET", "#### x\n> a\nSECRET"]
).map(lambda block: f"\n{block}\n")


@settings(max_examples=150)
@given(st.lists(_LINE | _SECRET_BLOCK, max_size=10), st.sampled_from(["\n", "\r\n"]))
def test_a_planted_secret_never_reaches_a_player(lines, line_end):
    text = "\n".join(["# T\n## First\n### Handout: First", *lines]).replace("\n", line_end)
    try:
        scenario = read(text)
    except Refusal as refusal:
        assert refusal.message.key == "scenario.at-line"
    else:
        assert "SECRET" not in for_players(scenario)


SIGNS = [
    *"\n\n\n\r\t #＃>＞[]()!^|`~%<>-=:：\\*\u2063\u2028\x1b\ud800",
    *[
        "```",
        "aoe-tui",
        "%%",
        "<!--",
        "-->",
        "---",
        "\n# ",
        "\n## ",
        "HO1:",
        "Clue:",
        "to=",
        "vs=",
        "7",
    ],
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(SIGNS), max_size=40).map("".join))
def test_any_text_is_a_scenario_or_is_refused(text):
    try:
        scenario = read(text)
    except Refusal as refusal:
        assert Translator()(refusal.message)
    else:
        assert read(scenario.source) == scenario
