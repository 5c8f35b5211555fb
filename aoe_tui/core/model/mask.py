"""What the players still believe, where a secret action has changed the truth."""

from typing import Any

from msgspec import UNSET, UnsetType

from aoe_tui.core.stored import FrozenStored


class Mask(FrozenStored, frozen=True):
    """One value of the state as the players know it. `aoe_tui.session.masks` applies it."""

    action: int
    """The number of the secret action, whose reveal ends the mask."""
    path: list[str | int]
    """The keys that lead to the value, such as `characters`, `"3"`, `skills`, `Blast`, `mod`."""
    before: Any | UnsetType = UNSET
    """The value that the players know. It is unset if they do not know that there is one."""
    place: int | None = None
    """The index of a skill or an item among the others, if the action took it away."""
