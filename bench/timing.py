"""Timing a call or a terminal, and printing a figure beside its peer's."""

import os
import re
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.support.terminal import PATIENCE

FORM_OPEN = "Esc"
"""What the footer shows only while a form is open."""


def timed(work, *arguments):
    """Return the seconds that a call takes."""
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def seconds_until(terminal, pattern, start):
    """Return the seconds from `start` until the terminal is sent something that matches."""
    terminal.output = b""
    while not re.search(pattern.encode(), terminal.output):
        assert perf_counter() - start < PATIENCE, f"{pattern!r} never came"
        terminal.receive(5)
    return perf_counter() - start


def press(terminal, key, wanted):
    """Return the seconds until a key's text arrives, and the bytes that it causes."""
    terminal.settle(0.25)
    start = perf_counter()
    terminal.send(key)
    seconds = seconds_until(terminal, wanted, start)
    while terminal.receive(0.1):
        pass
    return seconds, len(terminal.output)


def report_presses(what, presses, peer_name, peer_presses):
    """Print the median time and bytes of some results of `press`, beside those of a peer."""
    seconds, size = map(median, zip(*presses, strict=True))
    peer_seconds, peer_size = map(median, zip(*peer_presses, strict=True))
    report(what, seconds, peer_name, peer_seconds)
    print(f"  {size / 1000:.1f} kB, {peer_name} {peer_size / 1000:.1f} kB")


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
