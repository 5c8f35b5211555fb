"""The folder `seats/` of a campaign, which exists only once a player has been invited.

It holds the players' tokens and what the server keeps. Only its owner can enter it, no backup
includes it, and no export may write into it.
"""

from pathlib import Path

from data.campaigns.storage import refusing

SEATS_FOLDER = "seats"


def make_seats_folder(campaign_folder: Path) -> Path:
    """Return the folder, after making it if it is not there yet."""
    folder = campaign_folder / SEATS_FOLDER
    with refusing("file.unwritable", folder):
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder
