"""What is stored of an action that has stopped at an offer."""

import msgspec
import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from tests.data.campaigns.released.write import FOLDER
from tests.support.tables import table_with


def sizes_at_each_answer(bystanders):
    """Return the bytes of `pending` and of the entry, for a stopped action and its two answers."""
    table = table_with(
        "add Imp kind=enemy hp=50",
        "skill Imp Mend when=damaged heal=1d4",
        "skill Imp Knit when=damaged heal=1d4",
        f"add Extra kind=npc count={bystanders}",
        f"add Entry kind=enemy template count={bystanders}",
    )
    sizes = []
    for line in ("damage Imp 9", "react Imp Mend", "react Imp Knit"):
        table.run(line)
        head = table.store.head
        parts = (head.state["pending"], table.store.entry(head.count))
        sizes += [len(msgspec.json.encode(part)) for part in parts]
    return sizes


def test_a_stop_and_its_answers_cost_the_same_however_large_the_campaign_is():
    sizes = sizes_at_each_answer(2)
    assert sizes_at_each_answer(100) == sizes
    assert max(sizes) < 2000


@pytest.mark.parametrize("game", GAMES)
def test_the_pinned_campaign_of_format_2_waits_at_an_offer(home, game):
    backup = FOLDER / f"format-2-{game}-timed.zip"
    state = Table(home.read(home.restore(backup, "Look"))).state
    assert [offer.name for offer in state.pending.offers] == ["Rally"]
    assert [wave.encounter for wave in state.fight.waves] == ["Second"]
    assert state.pending.answers and state.fight.summoned and state.definitions
