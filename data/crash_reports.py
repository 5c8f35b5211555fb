"""What is left behind when the program itself is at fault."""

import platform
import tempfile
import traceback

from aoe_tui.core.messages import Refusal
from data.campaigns.home import Home


def as_refusal(error: Exception) -> Refusal:
    """Return a refusal as it is. For anything else, write a bug report and say where it is.

    The report has the traceback, and no values from the campaign.
    """
    if isinstance(error, Refusal):
        return error
    from importlib.metadata import version

    folder = Home().path / ".reports"
    heading = (
        f"aoe-tui {version('aoe-tui')}, Python {platform.python_version()}, {platform.platform()}\n"
    )
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(
            "w", prefix="bug-", suffix=".txt", dir=folder, delete=False, encoding="utf-8"
        ) as file:
            file.writelines([heading, *traceback.format_exception(error)])
    except OSError:
        return Refusal("bug.unreported", error=type(error).__name__)
    return Refusal("bug.reported", path=file.name)
