"""Players with their own dice, prepared encounters, and mistakes."""

from aoe_tui.games.registry import GAMES


async def test_a_rolled_answer_is_the_number_and_enter_and_survives_a_restart(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(
            "set party rolls=table", "initiative totals=鬼蜘蛛:999 auto", "set 鬼蜘蛛 hit=76"
        )
        await gm.type("a\n")
        assert "Say 76" in gm.sees
        assert "Rin rolls 2D6+10D6+5" in gm.reads
    async with open_app("demo") as gm:
        assert "Say 76" in gm.sees
        await gm.type("81")
        assert "Miss" in gm.reads
        await gm.press("enter")
        assert gm.show("fight")["one-more"] == "鬼蜘蛛"
        await gm.press("a", "enter", "escape")
        assert "Rin to answer 76" in gm.sees
        await gm.press("a", "ctrl+r")
        assert gm.show("fight")["open"] is None


async def test_a_player_attacks_with_their_own_total(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("set party rolls=table")
        await gm.press("f")
        await gm.fill(totals={"Rin": 999, "天城葵": 1, "Mei": 2, "黒田": 3})
        await gm.press("enter")
        await gm.type("a50\n")
        assert gm.show("鬼蜘蛛")["hp"] == 35


async def test_a_prepared_encounter_starts_in_three_keys(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("end")
        await gm.type("1")
        await gm.press("f", "right", "enter")
        assert "Crawler2" in gm.sees
        assert "Ghoul1 " not in gm.sees.split("Log ─")[0]


async def test_the_second_wave_is_two_keys_away(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("f\nb\n")
        assert "Sniper1" in gm.show("fight")["order"]


async def test_a_sheet_is_edited_as_text_and_a_bad_line_is_named(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.press("1", "E", "pagedown", *"set Rin atack=9", "ctrl+s")
        assert "Line 7" in gm.sees
        await gm.press("ctrl+u", *"set Rin attack=9", "ctrl+s")
        assert "9 attack +1 unarmed" in gm.sees


async def test_the_log_amends_and_reveals_the_selected_action(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("damage Rin 5", "heal Rin 1")
        await gm.press("4", "up", "e", "backspace", "2", "enter")
        assert gm.show("Rin")["hp"] == 15
        assert "(amended) Rin       2 damage" in gm.sees
        await gm.type("/hired the sniper. Press\nv")
        assert "(secret)" not in gm.sees


async def test_x_marks_absence_and_w_writes_the_players_log(open_app, home):
    home.create("Saga", GAMES["aoe"])
    async with open_app("Saga") as gm:
        await gm.do("add Rin orders=ESP,AI,DI", "secret note hush", "note hello")
        await gm.type("x3w")
        assert "away" in gm.row("Rin")
    written = (home.path / "Saga" / "players-session-1.md").read_text()
    assert "hello" in written
    assert "hush" not in written


async def test_a_table_is_typed_on_the_roster_and_rolled(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.press("1", "T", *"Sky\n1d2\n1:rain", "ctrl+s")
        assert "no row covers" in gm.reads
        await gm.press(*"\n2:fog", "ctrl+s", "e")
        await gm.fill(dice=2)
        await gm.press("enter")
        assert 'row 2: "fog"' in gm.reads


async def test_the_end_screen_plots_release_and_world_hp(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("rule world-hp=23000", "session next force")
        await gm.type("3")
        assert "700 + 700 so far = 1400 of 23000" in gm.reads
        assert "1000|---" in gm.sees
        assert "the book's average" in gm.sees
