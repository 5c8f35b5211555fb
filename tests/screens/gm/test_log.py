"""The log on the GM's screens."""

from aoe_tui.layout.columns import Columns
from tests.support.fights import BARRAGE, CAST

SKILLS = [f"skill Rin Trick{number}" for number in range(1, 6)]


async def test_enter_opens_a_fold_and_the_newest_entry_is_never_in_one(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(*SKILLS)
        await gm.press("4")
        assert "+ Bookkeeping: 4 changes, for Rin" in gm.sees
        assert "Trick5" in gm.sees
        assert "Trick2" not in gm.sees
        await gm.press("up", "enter")
        assert "Rin gains the skill Trick2." in gm.sees
        assert "skill Rin Trick4" in gm.sees


async def test_sums_that_do_not_fit_show_on_the_selected_entry(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("end", "remove Rin force", "remove 黒田 force", *CAST, BARRAGE, "note next")
        await gm.press("4")
        assert "Tide      HIT     7 damage, 13/20, poison 2" in gm.sees
        assert "protection took off 2" not in gm.sees
        await gm.press("up")
        assert "protection took off 2" in gm.sees


async def test_a_key_words_only_the_rows_that_come_into_view(open_app, monkeypatch):
    async with open_app(demo="aoe") as gm:
        await gm.do("add Imp kind=enemy count=60")
        await gm.press("4")
        assert "Imp1 is added" in gm.sees  # The headline stays at the top.
        assert "Imp60" in gm.sees
        worded = []
        word = Columns.worded
        monkeypatch.setattr(Columns, "worded", lambda *args: worded.append(args) or word(*args))
        await gm.press("up", "up", "up")
        assert len(worded) == 3
