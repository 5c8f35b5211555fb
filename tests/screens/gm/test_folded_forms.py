"""The folded forms at the keyboard."""


async def test_the_attack_form_names_the_attacker_and_has_the_rest_one_key_away(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("initiative totals=Rin:999")
        await gm.press("2", "a")
        assert "─ Rin attacks ─" in gm.sees and "Secret" in gm.sees
        assert "Declare" not in gm.sees
        await gm.press("ctrl+o")
        assert "Declare" in gm.sees


async def test_a_japanese_form_shows_labels_and_logs_words(open_app):
    async with open_app(demo="aoe", language="ja") as gm:
        await gm.press("2", "s")
        await gm.type("poison\t2")
        assert "<毒" in gm.sees and "poison" not in gm.sees
        await gm.press("shift+tab")
        await gm.type("毒\n")
        store = gm.table.store
        assert store.entry(store.head.count).line.endswith(" poison 2")
        assert "poison" not in gm.sees


async def test_advice_that_wraps_stays_in_the_order_of_its_keys(open_app):
    async with open_app(demo="aoe", language="ja") as gm:
        await gm.do("initiative totals=黒田:999")
        await gm.press("2", "a")
        await gm.wait()
        assert gm.sees.index("F5") < gm.sees.index("F6") < gm.sees.index("F7")
