"""Running a scenario from its screen."""

import pytest

from aoe_tui.core.events.story import Given, ReadAloud
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.history import newest_first
from tests.support.scenario_screen import RED_TIDE, campaign_with, cursor

TWO_SCENES = """# Tale

## Dock

> Fog.

> A bell.

### HO1: Orders

Trust nobody.

## Inn

> Warmth.

> A knock.
"""


def given(gm):
    """Return each text that has gone to players, oldest first, with who alone got it."""
    entries = [item.entry for item in newest_first(gm.table.store) if item.stands][::-1]
    return [
        (event.text, [who.name for who in getattr(event, "to", [])])
        for entry in entries
        for event in entry.events
        if isinstance(event, Given | ReadAloud)
    ]


async def test_the_sample_plays_from_its_first_scene_to_the_recap(home, open_app):
    async with open_app(campaign_with(home, RED_TIDE)) as gm:
        await gm.press("5")
        assert "pumping something into the bay" in gm.reads
        await gm.press("\n")
        assert "| The tide has come in the colour of rust." in gm.sees
        assert given(gm) == []

        await gm.press("\n")
        assert "The Red Tide  Scene 1 of 3" in gm.sees
        assert "Narrative points Rin 1 黒田 1" in gm.reads
        assert "Let them talk." in gm.sees
        assert "Enter hands this to everyone." in gm.sees
        await gm.press("\n")
        assert "> Your sister's handwriting" in gm.sees
        assert "Enter hands this to Rin alone." in gm.sees
        await gm.press("\n", "\n")
        assert cursor(gm).startswith("Dr. Shirase NPC")
        await gm.press("\n", "\n")
        assert gm.line == 'check Rin 黒田 clue="The ledger"'
        await gm.fill(totals={"Rin": 40, "黒田": 12})
        await gm.press("\n")
        assert "1/2" in gm.row("  The ledger")

        await gm.press("\n", "\n")
        assert "[2 Combat]" in gm.sees
        assert "Pump room  PREPARATION" in gm.sees
        await gm.do("damage foes 99")
        assert "Press 5 to go on with the scenario." in gm.sees
        await gm.press("\n")
        assert cursor(gm).startswith("The end")
        await gm.answer("\n")
        assert "Scenes: Harbour at dusk; The clinic; Pump room." in gm.reads
        await gm.press("\n")
        assert "[3 End]" in gm.sees
        assert given(gm) == [
            ("The tide has come in the colour of rust.\n\nNobody on the quay will look at it.", []),
            ("High water was at 02:10 on each night that someone vanished.", []),
            ("Your sister's handwriting: do not let them take your blood.", ["Rin"]),
            ("The waiting room smells of iodine and low tide. Every chair faces the wall.", []),
            ("A stooped man with very clean hands.", []),
            ("Six patients were discharged at night.", []),
            ("Something breathes in the cistern.", []),
        ]


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game", ["aoe", "psychic", "verse", "noisyblue"])
async def test_enter_alone_plays_the_template_in_each_game(home, open_app, game, language):
    party = {
        "aoe": "add Rin orders=ESP,AI,DI",
        "psychic": "add Rin hp=10",
        "verse": "add Rin hp=10",
        "noisyblue": "add Rin hp=12 stats=body:9,wits:13",
    }
    name = campaign_with(home, None, game=game, party=[party[game]])
    async with open_app(name, language=language) as gm:
        await gm.press("5")
        assert "Markdown" in gm.sees
        await gm.press("E", "ctrl+s", *"\n" * 4)
        assert gm.line.startswith("check Rin")
        await gm.wait()
        assert "%" in gm.sees
        await gm.press("\n", "\n")
        assert len(gm.show("scenario")["played"]) == 2, gm.sees


async def test_a_private_handout_for_nobody_asks_who_gets_it(home, open_app):
    async with open_app(campaign_with(home, TWO_SCENES, "scene next", "read")) as gm:
        assert "Enter asks who gets this." in gm.sees
        await gm.press("\n", "\n")
        assert "Say who gets it" in gm.reads
        await gm.type("黒田\n")
        assert given(gm)[2:] == [("Trust nobody.", ["黒田"])]
        assert cursor(gm).startswith("Inn")


async def test_a_passage_of_another_scene_is_not_read_in_this_ones_place(home, open_app):
    async with open_app(campaign_with(home, TWO_SCENES, "scene next")) as gm:
        await gm.press("end", "up", "\n")
        assert cursor(gm).startswith("Inn")
        assert given(gm) == [("Fog.", [])]


async def test_the_cursor_follows_typed_commands_and_undo(home, open_app):
    async with open_app(campaign_with(home, TWO_SCENES, "scene next")) as gm:
        await gm.do("scene next")
        assert cursor(gm).startswith("| A knock.")
        await gm.press("z")
        assert cursor(gm).startswith("Inn")
        await gm.press("x")
        assert "skipped" in gm.row("Inn")
        assert cursor(gm).startswith("The end")


async def test_a_scene_of_text_alone_stays_in_view_once_it_is_open(home, open_app):
    async with open_app(campaign_with(home, "## A\n\nFirst.\n\n## B\n\nSecond.")) as gm:
        await gm.press("5", "\n", "\n")
        assert cursor(gm) == "A now"
        assert "First." in gm.sees
        await gm.press("\n", "\n")
        assert gm.show("scenario")["played"] == ["A", "B"]


async def test_a_clue_is_shared_without_a_check_only_by_its_own_key(home, open_app):
    name = campaign_with(home, RED_TIDE, 'scene title="The clinic"', 'share "Dr. Shirase"')
    async with open_app(name) as gm:
        await gm.press("\n", "escape", "c")
        await gm.fill(totals={"Rin": 3, "黒田": 4})
        await gm.press("\n")
        assert "0/2" in gm.row("  The ledger")
        assert cursor(gm).startswith("Pump room")
        await gm.press("up", "s", "\n")
        assert "2/2" in gm.row("  The ledger")


async def test_keys_start_on_the_selected_encounter_or_person(home, open_app):
    async with open_app(campaign_with(home, RED_TIDE)) as gm:
        await gm.press("5", "end", "up", "P")
        assert Translator().text("forecast.title", names=["Cistern"]) in gm.sees
        await gm.press("escape", "up", "up", "up", "t", *"Sit down.\n")
        assert 'Dr. Shirase: "Sit down."' in gm.sees


async def test_an_enter_meant_for_the_fight_opens_no_scene(home, open_app):
    lines = ("scene next", "fight encounter=Cistern")
    async with open_app(campaign_with(home, RED_TIDE, *lines)) as gm:
        await gm.do("damage foes 99")
        await gm.press("\n", "\n", "\n")
        assert "look before you press it again" in gm.reads
        assert len(given(gm)) == 1


async def test_long_text_scrolls_and_is_never_markup(home, open_app):
    lines = "\n".join(f"[bold]line {number}[/] {{x}}" for number in range(60))
    async with open_app(campaign_with(home, f"# [red]T\n\n{lines}\n\n## [b]A\n\n## B")) as gm:
        await gm.press("5")
        assert "[bold]line 0[/] {x}" in gm.sees
        assert "[red]T" in gm.sees
        await gm.press("pagedown")
        assert "line 0[" not in gm.sees
        await gm.press("tab", "end")
        assert "line 59" in gm.sees
        await gm.press("tab", "down")
        assert cursor(gm).startswith("[b]A")


async def test_a_wide_window_keeps_the_open_scene_in_view(home, open_app):
    async with open_app(campaign_with(home, RED_TIDE, "scene next"), size=(140, 40)) as gm:
        await gm.press("end")
        assert "Now: Harbour at dusk" in gm.sees
        assert "Let them talk." in gm.sees
        await gm.press("2")
        assert "Let them talk." in gm.sees
        assert gm.sees.startswith(" tide  Harbour at dusk  Session 1")


async def test_an_error_in_the_editor_goes_to_its_line_and_loses_nothing(home, open_app):
    async with open_app(campaign_with(home, TWO_SCENES, "scene next")) as gm:
        await gm.press("E")
        await gm.press(*"### Clue: Mud\n", "pagedown", "ctrl+s")
        assert "Line 7: A clue needs the number to reach" in gm.reads
        await gm.press("escape")
        assert "Press Esc again" in gm.reads
        await gm.press(*" vs=9\nWet.\n", "ctrl+s")
        assert "0/1" in gm.row("  Mud")
        assert gm.show("scenario")["played"] == ["Dock"]


async def test_renaming_in_the_editor_keeps_one_scenario_and_its_progress(home, open_app):
    async with open_app(campaign_with(home, TWO_SCENES, "scene next")) as gm:
        await gm.press("E", *["up"] * 9, "end", *" two", "ctrl+s")
        assert gm.table.state.library.scenario_titles == ["Tale two"]
        assert gm.show("scenario")["played"] == ["Dock"]


async def test_saving_again_overrules_an_objection(home, open_app):
    name = campaign_with(home, "## A\n\n## B\n", "add Imp kind=enemy hp=3 template")
    async with open_app(name) as gm:
        await gm.press("5", "E", *"```aoe-tui\nadd Imp kind=enemy hp=8 template\n```\n", "ctrl+s")
        assert "Save again to do it anyway." in gm.reads
        await gm.press("ctrl+s")
        assert gm.show("Imp")["hp"] == 8


async def test_w_switches_to_another_scenario(home, open_app, tmp_path):
    (tmp_path / "tale.md").write_text(TWO_SCENES)
    name = campaign_with(home, RED_TIDE, "scene next", f"scenario file={tmp_path}/tale.md")
    async with open_app(name) as gm:
        await gm.press("5", "w", *"The Red Tide\n")
        assert cursor(gm).startswith("Tide table")
