"""A parallel `map` that shares work between this process and a few workers.

Each worker runs this module, and ends when its pipe closes. `multiprocessing` would leave workers
or their tracebacks behind when a terminal hangs up, and cannot start while Textual stands in for
stderr.
"""

import os
import pickle
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, TypeVar

T = TypeVar("T")

MAX_PROCESSES = 3
"""The most processes that share the work, counting this one. Each worker takes about 20 MB."""
HEAD_START = 50
"""How many numbers this process does alone while the workers start."""


def parallel_map(work: Callable[[int], T], numbers: range) -> Generator[T]:
    """Yield `work(number)` for each number, in order. Closing the generator stops the workers.

    `work` has to be picklable, and always to give the same answer for the same number.
    """
    process_count = min(os.cpu_count() or 1, MAX_PROCESSES, len(numbers) // HEAD_START)
    shared = numbers[HEAD_START:]
    with ExitStack() as stack:
        # The processes take the shared numbers in turn. This one is first, and needs no pipe.
        pipes: list[IO[bytes] | None] = [None]
        for index in range(1, process_count):
            share = shared[index::process_count]
            pipes.append(stack.enter_context(_start_worker(work, share)))
        yield from map(work, numbers[:HEAD_START])
        for number, pipe in zip(shared, cycle(pipes)):
            try:
                answer: T = pickle.load(pipe) if pipe else work(number)
            except (EOFError, pickle.UnpicklingError):
                # That worker has ended early. If the work raised there, it raises here too.
                answer = work(number)
            yield answer


@contextmanager
def _start_worker(work: Callable[[int], object], numbers: range) -> Iterator[IO[bytes] | None]:
    """Start a worker on these numbers, give the pipe of its answers, and kill it on leaving.

    It runs in the folder that holds this package, so that it imports this copy of the package and
    nothing of the user's.
    """
    command = [sys.executable, "-m", __name__]
    folder = Path(__file__).parents[2]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, cwd=folder) as process:
        try:
            assert process.stdin
            pickle.dump((work, numbers), process.stdin)
            process.stdin.close()
            yield process.stdout
        finally:
            process.kill()


def _run_as_worker() -> None:
    """Read the work and its numbers from stdin, and write each answer to stdout."""
    work, numbers = pickle.load(sys.stdin.buffer)
    for number in numbers:
        sys.stdout.buffer.write(pickle.dumps(work(number)))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _run_as_worker()
