"""The scene and the handouts of a seat, which can lie a long way back in the log."""

from collections.abc import Sequence

from aoe_tui.core.events.story import Given, Received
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
        self._secrets: object = None
        self.scene = ""
        self.handouts: Sequence[Received] = ()
        """Newest first."""

    def catch_up(self, projection: Projection) -> None:
        """Bring both up to date. Only a change to the library or to secrets moves the handouts."""
        head = self._store.head
        has_gone_on = self._count > 0 and all(
            self._store.entry(number).kind == "action"
            for number in range(self._count + 1, head.count + 1)
        )
        if has_gone_on and head.state["session"] == self._session:
            self.scene = projection.scene_title(since=self._count, earlier=self.scene)
        else:
            self.scene = projection.scene_title()
        secrets = (head.state["revealed"], projection.hidden_ids)
        has_same_library = head.state["library"] == self._library
        if secrets != self._secrets or not (has_same_library or has_gone_on):
            self._find_handouts(projection, head.count - _HANDOUT_LOOKBACK, ())
        elif not has_same_library:
            self._find_handouts(projection, self._count, self.handouts)
        self._count, self._session = head.count, head.state["session"]
        self._library, self._secrets = head.state["library"], secrets

    def _find_handouts(
        self, projection: Projection, since: int, earlier: Sequence[Received]
    ) -> None:
        log = projection.log(summaries=False, since=since, having=Given)
        events = [event for item in log for event in reversed(item.entry.events)]
        found = [*(event for event in events if isinstance(event, Received)), *earlier]
        self.handouts = list({(one.title, one.text): one for one in found}.values())
