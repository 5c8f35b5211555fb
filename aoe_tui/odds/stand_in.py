"""The total of a roll that the odds have not really made, on which no rule may branch."""

from typing import NoReturn


class StandIn(int):
    """A number that can be logged and counted with, but not compared or tested.

    What is worked out from it is a stand-in too. Rules ask their resolver about a roll instead.
    """

    __slots__ = ()

    def _refuse(self, *others: object) -> NoReturn:
        raise TypeError("a rule branched on a stand-in total: ask the resolver about the roll")

    __bool__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = _refuse

    def __add__(self, other: int) -> int:
        return StandIn(int(self) + int(other))

    def __sub__(self, other: int) -> int:
        return StandIn(int(self) - int(other))

    def __rsub__(self, other: int) -> int:
        return StandIn(int(other) - int(self))

    def __mul__(self, other: int) -> int:
        return StandIn(int(self) * int(other))

    def __floordiv__(self, other: int) -> int:
        return StandIn(int(self) // int(other))

    def __mod__(self, other: int) -> int:
        return StandIn(int(self) % int(other))

    def __neg__(self) -> int:
        return StandIn(-int(self))

    __radd__ = __add__
    __rmul__ = __mul__
