"""The roster's NPCs and notes."""

import pytest

from tests.support.scenario_screen import RED_TIDE, campaign_with


async def test_an_npc_has_a_group_and_both_kinds_of_knowledge(home, open_app):
    async with open_app(campaign_with(home, RED_TIDE)) as gm:
        assert "─ NPCs" in gm.sees
        assert "─ Foes" not in gm.sees
        await gm.press("down", "down")
        assert "A stooped man" in gm.sees
        await gm.press("tab", "\n", *"Kind.", "ctrl+n", *"Tired.")
        await gm.fill(gm_note="Guilty.")
        await gm.press("\n")
        who = gm.table.who("Dr. Shirase")
        assert (who.about, who.gm_note) == ("Kind.\nTired.", "Guilty.")
        assert "Players know Kind." in gm.reads
        assert "GM knows Guilty." in gm.reads


async def test_a_note_of_many_lines_is_typed_and_read_whole(home, open_app):
    async with open_app(campaign_with(home, None)) as gm:
        await gm.press("n")
        assert "Ctrl+N New line" in gm.sees
        for number in range(30):
            await gm.press(*f"L{number}", "ctrl+n")
        await gm.press(*"Last\n", "end")
        assert gm.show("notes")["notes"][0].split("\n")[28:] == ["L28", "L29", "Last"]
        await gm.press("tab", "end")
        assert "> Last" in gm.sees


async def test_an_old_note_is_changed_and_dropped_in_a_later_session(home, open_app):
    lines = ["note One␤Two", "session next force", *["roll 1d6"] * 200]
    async with open_app(campaign_with(home, None, *lines)) as gm:
        await gm.press("end", "\n", "e", "end", *" and three\n")
        assert gm.show("notes")["notes"] == ["One\nTwo and three"]
        assert "Two and three" in gm.sees
        await gm.press("D", "\n")
        assert gm.show("notes")["notes"] == []
        assert "─ Notes" not in gm.sees


async def test_the_combat_screen_lists_an_npc_only_in_a_fight(home, open_app):
    lines = ["add Imp kind=enemy", "add Abe kind=npc"]
    async with open_app(campaign_with(home, None, *lines)) as gm:
        await gm.press("2")
        assert [row for row in gm.sees.splitlines() if "Imp " in row and "10/10" in row]
        assert not [row for row in gm.sees.splitlines() if "Abe " in row and "10/10" in row]
        await gm.type(":fight Rin Abe\n")
        assert [row for row in gm.sees.splitlines() if "Abe " in row and "10/10" in row]


@pytest.mark.parametrize(("language", "back"), [("en", "Esc Back"), ("ja", "Esc 戻る")])
async def test_the_note_forms_footer_has_both_a_new_line_and_the_way_back(
    home, open_app, language, back
):
    async with open_app(campaign_with(home, None), language=language) as gm:
        await gm.press("n")
        footer = gm.sees.splitlines()[-1]
        assert "Ctrl+N" in footer
        assert back in footer
