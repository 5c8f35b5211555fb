"""The lowest versions of the dependencies, which `.ci/run` installs and tries."""

from tools.floors import floors


def test_each_dependency_has_a_floor_and_none_is_below_the_first_that_works():
    pins = dict(pin.split("==") for pin in floors())
    for name, first in {"textual": (8, 2, 7), "msgspec": (0, 21), "defusedxml": (0, 7, 1)}.items():
        assert tuple(map(int, pins[name].split("."))) >= first
