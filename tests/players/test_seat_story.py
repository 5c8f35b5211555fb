"""A seat that is kept open reads only what is new, and has to end up where a new one does."""

from aoe_tui.players.seat.seat import Seat
from aoe_tui.players.seat.story import StorySoFar
from tests.support.stories import story_table
from tests.support.tables import demo_table


def test_the_scene_and_the_handouts_follow_play_and_its_undoing():
    table = demo_table()
    unshared = table.run("show scenario").result["unshared"][0]
    kept = Seat(table.store, 1)
    scenes, counts = set(), set()
    for line in (
        *("end", f'share "{unshared}" to=Rin', "scene title=Roof", "say Mei Hi"),
        *("secret scene title=Cellar", "undo 3", "redo 2", "session next force", "undo"),
    ):
        table.run(line)
        old, new = kept.look(), Seat(table.store, 1).look()
        assert (old.players_view, old.handouts) == (new.players_view, new.handouts), line
        scenes.add(new.players_view.scene)
        counts.add(len(new.handouts))
    assert scenes == {"Ward B2", "Roof", ""}
    assert len(counts) == 2


def test_an_introduction_follows_hiding_whenever_the_seat_last_looked():
    table = story_table()
    table.run("share Shirase force")
    kept = Seat(table.store, 1)
    hide, show = "set Shirase hidden", "set Shirase hidden=no"
    for lines, count in (
        ([], 1),
        ([hide], 0),
        ([show], 1),
        ([hide, "remove Shirase"], 0),
        (["undo 2"], 1),
    ):
        for line in lines:
            table.run(line)
        assert len(kept.look().handouts) == len(Seat(table.store, 1).look().handouts) == count
    table.run(hide)
    first_seen_hidden = Seat(table.store, 1)
    assert not first_seen_hidden.look().handouts
    table.run(show)
    assert len(first_seen_hidden.look().handouts) == 1


def test_hiding_anyone_else_does_not_search_the_log_again(monkeypatch):
    table = story_table()
    table.run("share Shirase force")
    kept = Seat(table.store, 1)
    kept.look()
    monkeypatch.delattr(StorySoFar, "_find_handouts")
    for line in ("add Sneak kind=enemy hidden", "set Sneak hidden=no"):
        table.run(line)
        assert len(kept.look().handouts) == 1
