"""What a migration takes and gives."""

from collections.abc import Callable
from typing import NamedTuple

from aoe_tui.core.stored import Json


class RawCampaign(NamedTuple):
    """A campaign of any format as plain JSON."""

    head: Json
    entry: Callable[[int], Json | None]
    """Returns the log's entry with this number, or None if it is lost."""
