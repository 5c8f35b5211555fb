"""Reading a campaign's folder, whichever format it has."""

from collections.abc import Sequence
from pathlib import Path

from aoe_tui.core.messages import Refusal
from data.campaigns import campaign
from data.campaigns.campaign import Campaign
from data.campaigns.saved import CurrentFile, SavedCampaign, Sealed, damage_to
from data.campaigns.storage import FORMAT


def read_campaign(folder: Path) -> SavedCampaign:
    """Return the campaign as it stands now, without changing any file."""
    current = CurrentFile(folder)
    if current.format == FORMAT:
        return Campaign(folder, current)
    from data.campaigns.old_campaign import OldCampaign  # Most starts need no migration.

    return OldCampaign(folder, current)


def sealed_files(current: CurrentFile) -> Sequence[Sealed]:
    """Return the files that this `campaign.json` needs beside it."""
    if current.format == FORMAT:
        return campaign.sealed_files(current)
    from data.campaigns.migrations import READERS

    return list(READERS[current.format].sealed_files(current))


def damaged_files(current: CurrentFile) -> dict[Sealed, Refusal]:
    """Check every sealed file, and return those that are lost or damaged, each with its fault."""
    folder = current.path.parent
    return {file: damage for file in sealed_files(current) if (damage := damage_to(folder, file))}
