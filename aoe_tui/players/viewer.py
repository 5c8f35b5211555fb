"""Who is looking, and the ids that they know people by."""

from typing import NamedTuple


class Viewer(NamedTuple):
    """The whole table, or the player of one PC."""

    pc: int | None = None
    """The id of their PC."""


TABLE = Viewer()


class Numbering:
    """Gives out ids in the order in which a viewer comes across people.

    The real ids would not do, since their gaps count those who are hidden.
    """

    def __init__(self) -> None:
        self._ids: dict[int, int] = {}

    @property
    def real_ids(self) -> list[int]:
        """The real ids of those whom the viewer has come across."""
        return list(self._ids)

    def find(self, real_id: int) -> int | None:
        """Return the viewer's id for someone, if they have come across them."""
        return self._ids.get(real_id)

    def of(self, real_id: int) -> int:
        """Return the viewer's id for someone."""
        return self._ids.setdefault(real_id, len(self._ids) + 1)
