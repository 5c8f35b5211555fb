"""Following a campaign that the GM is playing, for the table or for one player."""

from collections.abc import Callable

from aoe_tui.players.members import known_party, member_called, viewer_called
from aoe_tui.players.projection import Projection
from aoe_tui.players.viewer import TABLE, Viewer
from data.campaigns.same_character import may_have_passed_on
from data.campaigns.saved import SavedCampaign


class Follower:
    """Hands out a campaign's name and its projections, and nothing else of it."""

    def __init__(self, read: Callable[[], SavedCampaign], member: str | None = None) -> None:
        self._read = read
        self._campaign = read()
        self._member = member
        self._viewer = TABLE if member is None else viewer_called(self._campaign, member)
        self.name = self._campaign.name

    @property
    def is_stale(self) -> bool:
        """Whether the GM has saved since the last projection."""
        return self._campaign.is_stale

    def projection(self) -> Projection:
        """Return what the viewer knows now."""
        if self.is_stale:
            campaign = self._read()
            self._follow_member(campaign)
            self._campaign = campaign
        return Projection(self._campaign, self._viewer)

    def _follow_member(self, campaign: SavedCampaign) -> None:
        """Find the player's character in a newer campaign. Without them, the view is the table's.

        They are followed by their id, or by their name once that id may mean someone else.
        """
        if self._member is None:
            return
        party = known_party(campaign)
        number = self._viewer.pc
        since = self._campaign.head.count
        if number in party and not may_have_passed_on(campaign, number, since):
            self._member = party[number].name
        else:
            self._viewer = Viewer(member_called(party, self._member))
