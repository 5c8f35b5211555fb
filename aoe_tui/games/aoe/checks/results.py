"""How a rolled check is reported, with or without a sheet behind it."""

from aoe_tui.api import Result, Roll
from aoe_tui.games.aoe.checks.events import Verdict


def verdict(success: bool) -> Verdict:
    """Return success or failure as an event stores it."""
    return "success" if success else "failure"


def check_result(roll: Roll, success: bool | None) -> Result:
    """Return a check's result. `success` is None if there was no number to reach."""
    return {
        "total": roll.total,
        "critical": roll.critical,
        "fumble": roll.fumble,
        "success": success,
    }
