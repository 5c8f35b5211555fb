"""Timing a call or a terminal, and printing a figure beside its peer's."""

import re
from pathlib import Path
from time import perf_counter


def timed(work, *arguments):
    """Return the seconds that a call takes."""
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def seconds_until(terminal, pattern, start):
    """Return the seconds from `start` until the terminal is sent something that matches."""
    terminal.output = b""
    while not re.search(pattern.encode(), terminal.output):
        terminal.receive(5)
    return perf_counter() - start


def peak_megabytes(process_id):
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) // 1024


def report(what, seconds, peer_name, peer_seconds):
    own = f"{seconds * 1000:.2f} ms"
    peer = f"{peer_name} {peer_seconds * 1000:.2f} ms"
    print(f"{what}: {own}, {peer}, {seconds / peer_seconds:.2f} times")
