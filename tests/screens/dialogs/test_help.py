"""Help finds keys, commands and rules, and explains them."""

import pytest


@pytest.mark.parametrize(
    ("game", "language", "typed", "heading", "words"),
    [
        ("aoe", "en", "poison", "poison (book: 3.10)", "Ruling: A pass counts."),
        ("aoe", "en", "毒", "poison (book: 3.10)", "Loses 2 HP"),
        ("aoe", "ja", "ＣＯＮＶＥＲＧＥ", "集束判定（ルールブック 3.14-2）", "1D100"),
        ("psychic", "en", "one-more", "One More (book: Combat rules 2)", "failed attack roll"),
        ("verse", "en", "overcritical", "Degrees of success (book: 3-1)", "1,1 always fumbles"),
        ("noisyblue", "en", "合力", "Combined effort (book: Combined effort)", "are summed"),
    ],
)
async def test_a_rule_is_found_by_a_name_in_either_language(
    open_app, game, language, typed, heading, words
):
    async with open_app(demo=game, language=language) as gm:
        await gm.type(f"?{typed}")
        assert f"─ {heading} ─" in gm.sees
        assert words in gm.reads
        await gm.press("enter")
        assert f"─ {heading} ─" in gm.sees.splitlines()[2]


async def test_the_tables_own_status_is_found_with_its_sentence(open_app):
    async with open_app(demo="verse") as gm:
        await gm.do('define Burning when=turn-start deals=1d6 text="[/] Water ends it."')
        await gm.type("?burn")
        assert "Burning (this table's status)" in gm.sees
        assert "1d6" in gm.reads.lower()
        assert "[/] Water ends it." in gm.reads


async def test_a_verb_comes_before_a_rule_and_enter_opens_its_form(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("?damage\n")
        assert gm.line.startswith("damage")


async def test_a_verbs_own_word_comes_before_a_key_with_that_label(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("?palette\n")
        assert gm.line.startswith("palette")


async def test_a_verb_is_explained_by_its_boxes_and_typed_in_the_readers_language(open_app):
    async with open_app(demo="aoe", language="ja", size=(160, 48)) as gm:
        verb = gm.table.grammar["heal"]
        label = gm.table.grammar.text_of(verb.label, "ja")
        await gm.type("?heal")
        assert f": {label} <" in gm.sees
        assert "入力欄" in gm.sees
        assert ": heal" not in gm.sees


async def test_tab_scrolls_through_a_long_explanation_and_back(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("?attack\t")
        assert "Its boxes" in gm.sees
        await gm.press("end")
        assert "Its boxes" not in gm.sees
        await gm.press("tab")
        assert "─ Found" in gm.sees
        assert "─ Attack ─" in gm.sees


async def test_a_search_that_finds_nothing_says_so(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("?zzzz\n")
        assert "Nothing matches." in gm.sees


async def test_the_forms_and_the_fight_say_what_a_status_does(open_app):
    effect = "own attack and evade values are halved"
    async with open_app(demo="aoe") as gm:
        await gm.do("add Zed kind=npc")
        await gm.press("2", "s")
        await gm.fill(who="Zed", status="blind")
        await gm.press("tab")
        assert effect in gm.reads
        await gm.press("enter")
        await gm.do("status party blind")
        await gm.press("home")
        assert effect in gm.reads
        await gm.press("S")
        assert effect in gm.reads
