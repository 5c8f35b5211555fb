"""`parallel_map` answers as `map` does, whatever happens to its workers."""

import os
import signal
from functools import partial
from itertools import islice
from operator import floordiv

import pytest

from aoe_tui.odds.worker_pool import HEAD_START, MAX_PROCESSES, parallel_map


@pytest.fixture(autouse=True)
def _many_cores(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 64)


def with_pid(number):
    return number, os.getpid()


def worker_pids(answers):
    return {pid for _, pid in answers} - {os.getpid()}


@pytest.mark.parametrize(
    ("count", "workers"), [(0, 0), (HEAD_START + 1, 0), (1001, MAX_PROCESSES - 1)]
)
def test_answers_come_in_order_and_only_much_work_is_shared(count, workers):
    answers = list(parallel_map(with_pid, range(count)))
    assert [number for number, _ in answers] == list(range(count))
    assert len(worker_pids(answers)) == workers


def test_closing_ends_the_other_processes():
    answers = parallel_map(with_pid, range(10**9))
    first, second = worker_pids(islice(answers, 2 * HEAD_START))
    answers.close()
    for pid in (first, second):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_the_share_of_a_process_that_is_killed_is_still_done():
    answers = parallel_map(with_pid, range(20_000))
    early = list(islice(answers, 2 * HEAD_START))
    os.kill(worker_pids(early).pop(), signal.SIGKILL)
    assert [number for number, _ in (*early, *answers)] == list(range(20_000))


@pytest.mark.parametrize("start", range(-102, -99))
def test_an_error_in_any_process_is_raised_here(start):
    with pytest.raises(ZeroDivisionError):
        list(parallel_map(partial(floordiv, 1), range(start, 100)))


def test_nothing_is_imported_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    assert len(worker_pids(parallel_map(with_pid, range(200)))) == MAX_PROCESSES - 1
