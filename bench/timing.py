"""Timing a call or a terminal, and printing a figure beside its peer's."""

import os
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


def cpu_seconds(process_id):
    """Return the user and system time that a running process has taken."""
    fields = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def report(what, seconds, peer_name, peer_seconds):
    own = f"{seconds * 1000:.2f} ms"
    peer = f"{peer_name} {peer_seconds * 1000:.2f} ms"
    print(f"{what}: {own}, {peer}, {seconds / peer_seconds:.2f} times")
