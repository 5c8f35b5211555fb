"""The scene and the handouts of a seat, which can lie a long way back in the log."""

from collections.abc import Iterable, Sequence

from aoe_tui.core.events.story import Given, Received
from aoe_tui.core.model.state import saved_character
from aoe_tui.players.projection import Projection
from aoe_tui.session.history import Store

_HANDOUT_LOOKBACK = 2000
"""How many entries are searched for handouts, so that a long campaign stays quick."""


class StorySoFar:
    """Keeps both from one look to the next. While play only goes on, it reads just what is new."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._count = 0
        self._session = 0
        self._library: object = None
        self._revealed: object = None
        self._is_hidden: dict[int, bool | None] = {}
        """Whether each NPC who has been introduced is hidden, or None once they are removed."""
        self.scene = ""
        self.handouts: Sequence[Received] = ()
        """Newest first."""

    def catch_up(self, projection: Projection) -> None:
        """Bring both up to date.

        The handouts move only with the library, a reveal, or hiding someone who was introduced.
        """
        head = self._store.head
        has_gone_on = self._count > 0 and all(
            self._store.entry(number).kind == "action"
            for number in range(self._count + 1, head.count + 1)
        )
        if has_gone_on and head.state["session"] == self._session:
            self.scene = projection.scene_title(since=self._count, earlier=self.scene)
        else:
            self.scene = projection.scene_title()
        has_same_secrets = (
            head.state["revealed"] == self._revealed
            and self._hidden_now(self._is_hidden) == self._is_hidden
        )
        has_same_library = head.state["library"] == self._library
        if not has_same_secrets or not (has_same_library or has_gone_on):
            self._find_handouts(projection, head.count - _HANDOUT_LOOKBACK, ())
        elif not has_same_library:
            self._find_handouts(projection, self._count, self.handouts)
        self._count, self._session = head.count, head.state["session"]
        self._library, self._revealed = head.state["library"], head.state["revealed"]
        self._is_hidden = self._hidden_now({*self._is_hidden, *projection.introduced})

    def _hidden_now(self, ids: Iterable[int]) -> dict[int, bool | None]:
        people = {number: saved_character(self._store.head.state, number) for number in ids}
        return {number: who["hidden"] if who else None for number, who in people.items()}

    def _find_handouts(
        self, projection: Projection, since: int, earlier: Sequence[Received]
    ) -> None:
        log = projection.log(summaries=False, since=since, having=Given)
        events = [event for item in log for event in reversed(item.entry.events)]
        found = [*(event for event in events if isinstance(event, Received)), *earlier]
        self.handouts = list({(one.title, one.text): one for one in found}.values())
