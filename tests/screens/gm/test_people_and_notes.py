"""The roster's NPCs and notes."""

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
