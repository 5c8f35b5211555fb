"""Encoding the head for each save, without encoding again the characters who have not changed."""

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import asdict, replace

from aoe_tui.core.stored import Json
from aoe_tui.session.history import Head
from data.campaigns.storage import Fields


class HeadEncoder:
    """Keeps the bytes of each character in the last head, with the saved form that they came from.

    A saved form is never edited, so the same object has the same bytes. Any other is encoded.
    """

    def __init__(self) -> None:
        self._roster: Json = {}
        self._encoded: dict[str, Raw] = {}

    def to_fields(self, head: Head) -> Fields:
        """Encode a head as a document, without its library."""
        roster = head.state["characters"]
        self._encoded = {
            key: self._encoded[key] if who is self._roster.get(key) else Raw(encode(who))
            for key, who in roster.items()
        }
        self._roster = roster
        state = {**head.state, "characters": self._encoded}
        del state["library"]
        fields = asdict(replace(head, state=state))
        return {name: Raw(encode(value)) for name, value in fields.items()}
