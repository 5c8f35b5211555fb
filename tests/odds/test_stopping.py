"""A query gives up once its answer is no longer wanted."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from aoe_tui.odds.stopping import Stopped, stoppable
from tests.support.tables import demo_table

ODDS = "odds attack Rin Ghoul1 force"


@pytest.mark.parametrize("line", [ODDS, "advise attack Rin Ghoul1 force", "forecast runs=40"])
def test_a_query_stops_the_first_time_that_it_is_told_to(line: str) -> None:
    table = demo_table("aoe")
    times_asked = count(1)
    with pytest.raises(Stopped), stoppable(lambda: next(times_asked) == 2):
        table.run(line)
    assert next(times_asked) == 3


def test_an_outer_block_stops_a_query_in_an_inner_one() -> None:
    table = demo_table("aoe")
    with pytest.raises(Stopped), stoppable(lambda: True), stoppable(lambda: False):
        table.run(ODDS)


def test_other_threads_and_later_queries_are_not_stopped() -> None:
    table = demo_table("aoe")
    with stoppable(lambda: True), ThreadPoolExecutor() as pool:
        in_another_thread = pool.submit(table.run, ODDS).result()
    assert table.run(ODDS) == in_another_thread
