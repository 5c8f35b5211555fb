"""A character as the log refers to them."""

from typing import Literal

from aoe_tui.core.stored import FrozenStored


class Who(FrozenStored, frozen=True, tag="who"):
    """A character's id and name at the time of an event. It outlasts renaming and removal."""

    id: int
    name: str
    seen: Literal["unseen", "foe", "party"] = "unseen"
    """How the players knew them at the time."""
