"""Stories told in key presses."""

from aoe_tui.games.registry import GAMES

RIN_FIRST = "initiative totals=Rin:99,Ghoul1:98,Mei:97,天城葵:3,黒田:2,鬼蜘蛛:1,Ghoul2:0"


async def test_a_whole_evening_by_keyboard(open_app):
    async with open_app() as gm:
        await gm.type("nSaga\t\t")
        await gm.press("right", "enter")
        assert gm.show("table")["rules"]["initiative"] == "individual"
        assert "Press a" in gm.sees

        await gm.type("aRin\t\t\t\tesp ai di\t3\t\t\t9\n")
        await gm.type("sNova\t\tattack\t \n")
        await gm.type("iKnife\tmelee\t2\t\t\t \n")
        assert "9 attack +1 unarmed +2 Knife = 12" in gm.sees
        await gm.type("aImp\tenemy\t\t12\t\t\t\t\t\t1\t-99\t-99\n")

        await gm.type("f\nf\n")
        assert "NOW" in gm.row("Rin")
        await gm.type("a\t\t ")
        assert gm.line == "attack Rin Imp skill=Nova"
        await gm.type("\n")
        assert "dead" in gm.row("Imp")
        assert gm.show("fight")["winner"] == "party"

        await gm.type("3N")
        assert "Still open: last check (Rin)" in gm.sees
        await gm.type("\n\t100\n")
        assert "rampage table 1" in gm.reads
        await gm.type("\nEvery window breaks.\n")
        assert "Every window breaks." in gm.reads
        await gm.type("\n\t3,4\n\n")
        assert "12 of 12 points spent" in gm.sees
        await gm.press("right", "enter")
        assert "That costs 13 points" in gm.sees
        await gm.press("tab", "left", "enter", "N")
        rin = gm.show("Rin")
        assert (rin["hp"], rin["speed"], rin["release"], rin["ups"]) == (14, 9, 100, 0)
        assert gm.show("table")["names"] == ["Rin"]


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
        assert "MORE" in gm.row("Rin")
        assert "anything but Blast" in gm.sees
        await gm.type("a")
        assert gm.line == "attack Rin Ghoul2"
        assert "] Blast" not in gm.sees


async def test_an_area_skill_aims_at_every_foe(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("initiative totals=天城葵:999")
        await gm.type("a\t\t\t ")
        assert gm.line == "attack 天城葵 鬼蜘蛛,Ghoul1,Ghoul2 skill=Snipe,Barrage"


async def test_a_form_offers_force_only_against_an_objection(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(RIN_FIRST)
        await gm.type("a")
        assert "Force" not in gm.sees
        await gm.press("escape", "j", "a", "enter")
        assert "not 天城葵's turn" in gm.sees
        await gm.press(*["shift+tab"] * 4, "space")
        assert gm.line.endswith(" force")


async def test_an_edit_says_only_what_was_changed(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("1e")
        assert gm.line == "set Rin"
        await gm.type("\t\t20\t\t\t\t9")
        assert gm.line == "set Rin max-hp=20 rd=AI:9"
        await gm.type("\nD\n")
        assert "Rin" not in gm.show("table")["names"]
        await gm.type("zz")
        assert gm.show("Rin")["max-hp"] == 16


async def test_enter_on_a_skill_edits_it(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.press("1", "tab", *["down"] * 9, "enter")
        assert gm.line == "skill Rin Nova"


async def test_a_refused_line_stays_at_the_prompt(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type(":damage Rim 3\n")
        assert "No one is called Rim. Rin?" in gm.sees
        assert ": damage Rim 3" in gm.sees
        await gm.press("escape", ":", "up")
        assert ": damage Rim 3" in gm.sees
        await gm.press("ctrl+u", *"dam\t天\t2\n")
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
        await gm.type("\n")
        assert "Old is open in another process" in gm.reads
        await gm.type("j\n")
        assert gm.sees.startswith(" New  Session 1")
