"""Which of this game's events players may see."""

from aoe_tui.core.public import Public, Shown

_CHECKS = {"check.made": Shown("who purpose roll"), "check.against": Shown("who outcome", "told.outcome")}

PUBLIC = Public(
    party={
        **_CHECKS,
        "check.loose": Shown("roll"),
        "check.loose-against": Shown("outcome", "told.outcome"),
        "collapse.bites": Shown("who most"),
        "converge.spent": Shown("who count left"),
        "cost.paid": Shown("who name costs"),
        "evade.cannot": Shown("who status"),
        "evade.focused": Shown("who against roll"),
        "evade.rolled": Shown("who roll"),
        "flight.falls": Shown("who roll"),
        "growth.grown": Shown("who points changes"),
        "growth.rolled": Shown("who roll"),
        "last-check.ending": Shown("who"),
        "last-check.made": Shown("who roll release tier"),
        "last-check.rampage": Shown("who tier"),
        "last-check.result": Shown("who text"),
        "poison.bites": Shown("who amount"),
        "rd.spent": Shown("who count orders"),
        "release.forced": Shown("who release", "told.release"),
        "use.made": Shown("who name targets"),
        "use.text": Shown("who text"),
    },
    foes={**_CHECKS, "use.made": Shown("who targets", "told.use")},
)
