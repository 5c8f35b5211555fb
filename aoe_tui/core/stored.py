"""The base of every type that a campaign file holds."""

from typing import Any, TypeAlias

import msgspec

Json: TypeAlias = dict[str, Any]
"""An object in JSON's own types. Never edit a saved state: it shares parts with other ones."""


class Stored(msgspec.Struct, forbid_unknown_fields=True):
    """A record that is saved. Changing its fields changes the file format.

    Every field is written, so that nothing saved depends on a default in the code. A field that the
    code does not know is an error, so that no save erases it.
    """


class FrozenStored(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A record that is saved like a `Stored` one, and never changes once it is made."""


def to_json(value: object) -> Any:
    """Convert a value to JSON's own types, as it would come back from a file."""
    return msgspec.json.decode(msgspec.json.encode(value))
