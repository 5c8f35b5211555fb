"""Opening a campaign to write to it, as its GM or beside them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from aoe_tui.core.messages import Message, Refusal, message
from data.campaigns import backups
from data.campaigns.campaign import Campaign
from data.campaigns.lock import GM_WAIT, Lock
from data.campaigns.reading import damaged_files
from data.campaigns.saved import CurrentFile, NeedsRepair
from data.campaigns.storage import FORMAT


@contextmanager
def open_as_gm(folder: Path, *, take: bool) -> Iterator[Campaign]:
    """Open a campaign for its one GM. `take` shuts out the one before."""
    lock = Lock(folder, GM_WAIT)
    with ExitStack() as stack:
        # In one turn, so that nobody finds a GM in an old campaign and takes it for an old app.
        with backups.offered_on_damage(folder), lock.writing():
            stack.enter_context(lock.as_gm(take=take))
            current = CurrentFile(folder)
            upgraded = _upgraded(current, lock) if current.format < FORMAT else None
        yield upgraded or _checked(current, lock)


def open_shared(folder: Path) -> Campaign:
    """Open a campaign beside any GM. An old one is refused while an old app has it open."""
    lock = Lock(folder)
    with backups.offered_on_damage(folder), lock.writing():
        current = CurrentFile(folder)
        if current.format < FORMAT:
            with lock.as_gm():
                return _upgraded(current, lock)
    return _checked(current, lock)


def _upgraded(current: CurrentFile, lock: Lock) -> Campaign:
    from data.campaigns.upgrade import upgrade  # Most starts need no migration.

    campaign = upgrade(current, lock)
    campaign.on_new_session = partial(_back_up, campaign)
    _back_up(campaign)
    return campaign


def _checked(current: CurrentFile, lock: Lock) -> Campaign:
    """Read the campaign, check its sealed files, and back it up if that is due."""
    folder = current.path.parent
    with backups.offered_on_damage(folder):
        campaign = Campaign(folder, current, lock)
    campaign.on_new_session = partial(_back_up, campaign)
    if damaged := damaged_files(current):
        campaign.notices += [_no_backup(NeedsRepair(damage, folder)) for damage in damaged.values()]
    else:
        _back_up(campaign, only_if_due=True)
    return campaign


def _back_up(campaign: Campaign, *, only_if_due: bool = False) -> None:
    """Make an automatic backup. Play goes on if that fails, and the GM is told why."""
    try:
        with campaign.writing():
            if not only_if_due or backups.is_due(campaign):
                backups.keep_automatic(campaign)
    except Refusal as refusal:
        campaign.notices.append(_no_backup(refusal))


def _no_backup(reason: Refusal) -> Message:
    return message("backup.not-made", reason=reason.message)
