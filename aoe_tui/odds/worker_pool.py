"""Work shared out between this process and a few others, with the answers of doing it all here.

Each other process runs this module, and ends with its pipe. `multiprocessing` would leave workers or their
tracebacks behind when a terminal hangs up, and cannot start while Textual stands in for stderr.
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
"""This process is one. Each of the others takes about 20 MB."""
HEAD_START = 50
"""How many are worked out here while the others start."""


def parallel_map(work: Callable[[int], T], numbers: range) -> Generator[T]:
    """`map`, for `work` that can be pickled and always gives the same for a number. Closing it stops all."""
    lanes = min(os.cpu_count() or 1, MAX_PROCESSES, len(numbers) // HEAD_START)
    first, shared = numbers[:HEAD_START], numbers[HEAD_START:]
    with ExitStack() as stack:
        pipes = [stack.enter_context(_lane(work, shared[at::lanes])) for at in range(1, lanes)]
        yield from map(work, first)
        for number, pipe in zip(shared, cycle([None, *pipes])):
            try:
                answer: T = pickle.load(pipe) if pipe else work(number)
            except (EOFError, pickle.UnpicklingError):
                # That lane has ended early. If the work raised there, it now raises here.
                answer = work(number)
            yield answer


@contextmanager
def _lane(work: Callable[[int], object], numbers: range) -> Iterator[IO[bytes] | None]:
    """Run from the package's own folder, so that it imports this copy and nothing of the user's."""
    command, folder = [sys.executable, "-m", __name__], Path(__file__).parents[2]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, cwd=folder) as process:
        try:
            assert process.stdin
            pickle.dump((work, numbers), process.stdin)
            process.stdin.close()
            yield process.stdout
        finally:
            process.kill()


if __name__ == "__main__":
    job, share = pickle.load(sys.stdin.buffer)
    for each in share:
        sys.stdout.buffer.write(pickle.dumps(job(each)))
        sys.stdout.buffer.flush()
