"""A seat that is kept open reads only what is new, and has to end up where a new one does."""

from aoe_tui.players.seat.seat import Seat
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
