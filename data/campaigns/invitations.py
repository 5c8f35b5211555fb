"""The players' tokens, and which PC each of them opens."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import time_ns

import msgspec
from msgspec.structs import replace

from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import PARTY_KINDS
from data.campaigns.same_character import may_have_passed_on
from data.campaigns.saved import SEATS_FOLDER, SavedCampaign, file_identity
from data.campaigns.seats_folder import changing_seats
from data.campaigns.storage import refusing, write_whole

_TOKEN_BYTES = 16


class _Invitation(msgspec.Struct, frozen=True):
    """One PC's token, and the place in the log at which their id was known to mean them."""

    token: str
    count: int
    time: str
    """That of the entry numbered `count`, which tells this log from one put in its place."""
    paused: bool = False
    shown: bool = False
    """Whether the GM's app has ever shown this PC a link."""


class Invitations:
    """A campaign's invitations as they were last read, at most one for each PC.

    Changing them is no action: it is not logged, and cannot be undone. Each change is made to the
    file as it stands then, under a lock, so that two processes lose nothing of each other's.
    """

    def __init__(self, folder: Path) -> None:
        """`folder` is the campaign's. Nothing is written until somebody is invited."""
        self._folder = folder
        self._path = folder / SEATS_FOLDER / "invitations.json"
        self._checked_to: dict[_Invitation, int] = {}
        """How far along the log each invitation has been found to hold."""
        self._lapsed: set[_Invitation] = set()
        self.reread()

    @property
    def is_stale(self) -> bool:
        """Whether the file has changed since it was read."""
        return file_identity(self._path) != self._identity

    def reread(self) -> None:
        """Read the file again. One that is missing or garbled invites nobody."""
        self._identity = file_identity(self._path)
        self._by_pc: dict[int, _Invitation] = {}
        with refusing("file.unreadable", self._path):
            try:
                saved = msgspec.json.decode(self._path.read_bytes(), type=dict[int, _Invitation])
            except (FileNotFoundError, ValueError):
                return
        self._by_pc = {pc_id: invitation for pc_id, invitation in saved.items() if invitation.token}

    def is_paused(self, pc_id: int) -> bool:
        """Whether the GM has paused this PC's seat."""
        return pc_id in self._by_pc and self._by_pc[pc_id].paused

    def was_shown(self, pc_id: int) -> bool:
        """Whether the GM's app has ever shown this PC's link."""
        return pc_id in self._by_pc and self._by_pc[pc_id].shown

    def pc_for(self, token: str, campaign: SavedCampaign) -> int | None:
        """Return the id of the PC that a token opens, paused or not. Any text may be given."""
        given = token.encode(errors="backslashreplace")
        found = None
        for pc_id, invitation in self._by_pc.items():
            if secrets.compare_digest(given, invitation.token.encode()):
                found = pc_id
        if found is None or self.token_of(found, campaign) is None:
            return None
        return found

    def token_of(self, pc_id: int, campaign: SavedCampaign) -> str | None:
        """Return the token of someone who is in the party now, if they have been invited."""
        who = campaign.head.state["characters"].get(str(pc_id))
        if pc_id not in self._by_pc or who is None or who["kind"] not in PARTY_KINDS:
            return None
        return self._by_pc[pc_id].token if self._holds(pc_id, campaign) else None

    def invite(self, pc_id: int, campaign: SavedCampaign, *, new: bool = False) -> str:
        """Return a PC's token, which is made if they have none. `new` revokes the one they have."""
        with self._changing():
            is_invited = self._is_usable(pc_id, campaign)
            if new or not is_invited:
                token = secrets.token_urlsafe(_TOKEN_BYTES)
                shown = is_invited and self.was_shown(pc_id)
                self._by_pc[pc_id] = _Invitation(token, *_place_in_log(campaign), shown=shown)
            return self._by_pc[pc_id].token

    def set_paused(self, pc_id: int, paused: bool) -> None:
        """Pause or resume a PC's seat. Their link stays the same."""
        with self._changing():
            if pc_id in self._by_pc:
                self._by_pc[pc_id] = replace(self._by_pc[pc_id], paused=paused)

    def mark_shown(self, pc_id: int) -> None:
        """Record that the GM's app has shown this PC's link."""
        with self._changing():
            if pc_id in self._by_pc:
                self._by_pc[pc_id] = replace(self._by_pc[pc_id], shown=True)

    def bring_up_to_date(self, campaign: SavedCampaign) -> None:
        """Record which invitations still hold, so that nobody need read this much log again."""
        if not self._by_pc:
            return
        count, time = _place_in_log(campaign)
        with self._changing():
            for pc_id, invitation in list(self._by_pc.items()):
                if invitation.count < count and self._holds(pc_id, campaign):
                    self._by_pc[pc_id] = replace(invitation, count=count, time=time)

    def _is_usable(self, pc_id: int, campaign: SavedCampaign) -> bool:
        """Whether an id has an invitation that holds, or that another process has just made."""
        if pc_id not in self._by_pc:
            return False
        if self._by_pc[pc_id].count > campaign.head.count and campaign.is_stale:
            return True
        return self._holds(pc_id, campaign)

    def _holds(self, pc_id: int, campaign: SavedCampaign) -> bool:
        """Whether an id still means whoever was invited under it. They may be gone for now."""
        invitation = self._by_pc[pc_id]
        if invitation in self._lapsed or invitation.count > campaign.head.count:
            return False
        since = self._checked_to.get(invitation)
        try:
            if since is None and campaign.entry(invitation.count).time != invitation.time:
                return False
            if may_have_passed_on(campaign, pc_id, since or invitation.count):
                self._lapsed.add(invitation)
                return False
        except Refusal:  # A log file is damaged, so nobody can tell until it is repaired.
            return False
        self._checked_to[invitation] = campaign.head.count
        return True

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Read the file while no other process can change it, and save what is changed inside."""
        with changing_seats(self._folder):
            self.reread()
            before = dict(self._by_pc)
            try:
                yield
                if self._by_pc != before:
                    write_whole(self._path, msgspec.json.encode(self._by_pc))
                    now = time_ns()  # The file system's own clock can give two saves one time.
                    os.utime(self._path, ns=(now, now))
            finally:
                self.reread()


def _place_in_log(campaign: SavedCampaign) -> tuple[int, str]:
    """Return the number and the time of the newest entry."""
    count = campaign.head.count
    return count, campaign.entry(count).time
