"""An evening at the table, and moments from one, played by keyboard."""

from aoe_tui.games.registry import GAMES

RIN_FIRST = "initiative totals=Rin:99,Ghoul1:98,Mei:97,天城葵:3,黒田:2,鬼蜘蛛:1,Ghoul2:0"


async def test_a_whole_evening_by_keyboard(open_app):
    async with open_app() as gm:
        await gm.press("n")
        await gm.fill(name="Saga")
        await gm.go_to("initiative")
        await gm.press("right", "enter")
        assert gm.show("table")["rules"]["initiative"] == "individual"
        assert "Press a" in gm.sees

        await gm.press("a")
        await gm.fill(name="Rin", orders="esp ai di", rd={"ESP": 3}, attack=9)
        await gm.press("enter", "s")
        await gm.fill(skill="Nova", for_="attack", up=True)
        await gm.press("enter", "i")
        await gm.fill(item="Knife", category="melee", value=2, equipped=True)
        await gm.press("enter")
        assert "9 attack +1 unarmed +2 Knife = 12" in gm.sees
        await gm.press("a")
        await gm.fill(name="Imp", kind="enemy", hp=12, hit=1, evade=-99, initiative=-99)
        await gm.press("enter")

        await gm.type("f\nf\n")
        assert "Order  [Rin]  Imp" in gm.sees
        await gm.press("a")
        await gm.fill(skill={"Nova": True})
        assert gm.line == "attack Rin Imp skill=Nova"
        await gm.press("enter")
        assert "+ 1 dead: Imp" in gm.sees
        assert gm.show("fight")["winner"] == "party"

        await gm.type("3N")
        assert "Still open: last check (Rin)" in gm.sees
        await gm.press("enter")
        await gm.fill(dice=100)
        await gm.press("enter")
        assert "rampage table 1" in gm.reads
        await gm.type("\nEvery window breaks.\n")
        assert "Every window breaks." in gm.reads
        await gm.press("enter")
        await gm.fill(dice="3,4")
        await gm.press("enter", "enter")
        assert "12 of 12 points spent" in gm.sees
        await gm.press("right", "enter")
        assert "That costs 13 points" in gm.sees
        await gm.go_to("speed")
        await gm.press("left", "enter", "N")
        rin = gm.show("Rin")
        assert (rin["hp"], rin["speed"], rin["release"], rin["ups"]) == (14, 9, 100, 0)
        assert gm.show("table")["names"] == ["Rin"]


async def test_tab_and_shift_tab_go_round_a_form(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.press("1", "a", "shift+tab", "tab", *"Imp")
        await gm.go_to("kind")
        await gm.press("tab", "shift+tab", *"enemy")
        assert gm.line == "add Imp kind=enemy"


async def test_a_and_enter_is_a_whole_attack(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(RIN_FIRST, "set 鬼蜘蛛 evade=-99")
        await gm.type("a\n")
        assert gm.show("鬼蜘蛛")["hp"] == 35
        assert gm.row("Ghoul1").startswith("> ")


async def test_a_wounded_ghoul_turns_on_its_attacker(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(RIN_FIRST, "damage Ghoul1 1 by=Mei")
        assert "Mei" in gm.row("Ghoul1")
        await gm.type("pa")
        assert gm.line == "attack Ghoul1 Mei"


async def test_a_one_more_is_in_view_and_bars_its_skill(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(RIN_FIRST, "attack Rin Ghoul2 total=1")
        assert "[Rin: One More]" in gm.sees
        assert "anything but Blast" in gm.sees
        await gm.type("a")
        assert gm.line == "attack Rin Ghoul2"
        assert "] Blast" not in gm.sees


async def test_an_area_skill_aims_at_every_foe(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("initiative totals=天城葵:999")
        await gm.press("a")
        await gm.fill(skill={"Barrage": True})
        assert gm.line == "attack 天城葵 鬼蜘蛛,Ghoul1,Ghoul2 skill=Snipe,Barrage"


async def test_a_form_offers_force_only_against_an_objection(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(RIN_FIRST)
        await gm.type("a")
        assert "Force" not in gm.sees
        await gm.press("escape", "j", "a", "enter")
        assert "not 天城葵's turn" in gm.sees
        await gm.fill(force=True)
        assert gm.line.endswith(" force")


async def test_an_edit_says_only_what_was_changed(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("1e")
        assert gm.line == "set Rin"
        await gm.fill(max_hp=20, rd={"AI": 9})
        assert gm.line == "set Rin max-hp=20 rd=AI:9"
        await gm.type("\nD\n")
        assert "Rin" not in gm.show("table")["names"]
        await gm.type("zz")
        assert gm.show("Rin")["max-hp"] == 16


async def test_enter_on_a_skill_edits_it(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.press("1", "tab", *["down"] * 10, "enter")
        assert gm.line == "skill Rin Nova"


async def test_a_refused_line_stays_at_the_prompt(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type(":damage Rim 3\n")
        assert "No one is called Rim. Rin?" in gm.sees
        assert ": damage Rim 3" in gm.sees
        await gm.press("escape", ":", "up")
        assert ": damage Rim 3" in gm.sees
        await gm.press("ctrl+u", *"dam", "tab", "天", "tab", "2", "enter")
        assert gm.show("天城葵")["hp"] == 12


async def test_names_and_notes_are_never_markup(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(
            "add [/] kind=enemy",
            "note [bold]x[/bold] [@click=app.quit]y",
            "status [/] [prone] custom",
        )
        assert "[prone]" in gm.row("[/]")
        await gm.type("1")
        assert "[/]" in gm.sees
        await gm.type("4")
        assert "[bold]x[/bold] [@click=app.quit]y" in gm.sees


async def test_the_log_is_searched_from_anywhere(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("nThe key is in the VAN\n/van key\n")
        assert "The key is in the VAN" in gm.sees
        assert "Ghoul" not in gm.sees
        await gm.press("escape", "home")
        assert gm.sees.splitlines()[2].startswith(">  1 Table rules")


async def test_the_palette_opens_any_form_and_says_why_one_is_disabled(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.press("ctrl+p", *"swap")
        assert "only after individual initiative" in gm.sees
        await gm.press("escape", "?", *"rule\n")
        assert gm.line == "rule"


async def test_the_picker_opens_the_last_campaign_and_names_one_in_use(open_app, home):
    for name in ("Old", "New"):
        home.create(name, GAMES["aoe"])
    async with open_app("Old"), open_app() as gm:
        assert gm.row("Old").startswith("> ")
        await gm.press("enter")
        assert "Old is open in another process" in gm.reads
        await gm.type("j\n")
        assert gm.sees.startswith(" New  Session 1")
