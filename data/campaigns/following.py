"""Following a campaign that the GM is playing, for a viewer."""

from collections.abc import Callable

from aoe_tui.players.projection import Projection
from aoe_tui.players.viewer import TABLE, Viewer
from data.campaigns.saved import SavedCampaign


class Follower:
    """Hands out a campaign's name and its projections, and nothing else of it."""

    def __init__(self, read: Callable[[], SavedCampaign], viewer: Viewer = TABLE) -> None:
        self._read = read
        self._viewer = viewer
        self._campaign = read()
        self.name = self._campaign.name

    @property
    def is_stale(self) -> bool:
        """Whether the GM has saved since the last projection."""
        return self._campaign.is_stale

    def projection(self) -> Projection:
        """Return what the viewer knows now."""
        if self.is_stale:
            self._campaign = self._read()
        return Projection(self._campaign, self._viewer)
