"""The import dialog, with pasted rows and with a typed path."""

from threading import Event

from textual import events

from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from data.exchange.importing import plan_from_text


async def paste(gm, text):
    """Paste a text, and wait for its preview."""
    gm.app.post_message(events.Paste(text))
    await gm.press()
    await gm.wait()


async def test_pasted_rows_are_previewed_imported_and_undone(open_app, home):
    async with open_app(home.create("c", GAMES["aoe"])) as gm:
        await gm.press("I")
        await paste(gm, "名前\t種別\tHP\t好物\r\n[b]鬼[/]\tボス\t30\t酒\r\n小鬼\t敵\t5x")
        assert 'Row 3, column C (HP): "5x" is not a whole number.' in gm.reads
        await gm.press("ctrl+s", "backspace")
        await gm.wait()
        assert "[b]鬼[/]: boss, HP 30/30 Kept as extras: 好物 小鬼: enemy, HP 5/5" in gm.reads
        await gm.press("ctrl+s")
        assert "5/5" in gm.row("小鬼")
        await gm.press("z")
        assert gm.show("table")["names"] == []


async def test_a_typed_path_takes_an_encoding_and_escape_changes_nothing(
    open_app, home, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    rows = "".join(f"鬼{number},敵,5\n" for number in range(30))
    (tmp_path / "a.csv").write_bytes(f"名前,種別,HP\n{rows}".encode("cp932"))
    async with open_app(home.create("c", GAMES["aoe"])) as gm:
        await gm.type("Ia.cs")
        await gm.wait()
        assert "There is no file at a.cs." in gm.reads
        await gm.type("v")
        await gm.wait()
        assert "--encoding cp932" in gm.reads
        await gm.type(" --encoding cp932")
        await gm.wait()
        assert "鬼0: enemy" in gm.reads
        assert "鬼29" not in gm.reads
        await gm.press("pagedown")
        assert "鬼29: enemy" in gm.reads
        await gm.press("escape")
        assert gm.show("table")["names"] == []


async def test_keys_are_taken_while_a_text_is_read_and_only_the_last_text_counts(
    open_app, home, monkeypatch
):
    may_read = Event()
    last_characters_read = []

    def read_slowly(table, text):
        may_read.wait(30)
        last_characters_read.append(text[-1])
        return plan_from_text(table, text)

    monkeypatch.setattr("screens.dialogs.importing.plan_from_text", read_slowly)
    async with open_app(home.create("c", GAMES["aoe"])) as gm:
        await gm.press("I")
        gm.app.post_message(events.Paste("add Og kind=boss hp=1"))
        await gm.type("234")
        assert "hp=1234" in gm.sees
        may_read.set()
        await gm.press("ctrl+s")
        assert gm.show("Og")["hp"] == 1234
        assert last_characters_read == ["1", "4"]


async def test_a_refusal_at_the_save_keeps_the_text(open_app, home):
    async with open_app(home.create("c", GAMES["aoe"])) as gm:
        await gm.press("I")
        await paste(gm, "add Og kind=boss hp=9\nstatus Og blind")
        with home.open_shared("c") as campaign:
            table = Table(campaign)
            table.run("add Og kind=ally")
            await gm.press("ctrl+s")
            assert "The name Og is taken." in gm.reads
            assert "status Og blind" in gm.sees
            table.run("undo")
        await gm.press("ctrl+s")
        assert gm.show("Og")["statuses"] == ["blind"]
