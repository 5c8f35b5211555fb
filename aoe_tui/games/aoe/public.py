"""Which of this game's events players may see."""

from aoe_tui.core.public import Public, Shown

_CHECKS = {
    "check.made": Shown("who purpose roll"),
    "check.against": Shown("who outcome", "told.outcome"),
}

_SUITS = {
    "romance.answers": Shown("who roll"),
    "romance.courts": Shown("who target"),
    "romance.mutual": Shown("who target"),
    "romance.obeys": Shown("who suitor"),
    "romance.talks": Shown("who target"),
    "scene.leaves": Shown("who"),
}

PUBLIC = Public(
    party={
        **_CHECKS,
        "check.loose": Shown("roll"),
        "check.loose-against": Shown("outcome", "told.outcome"),
        **_SUITS,
        "bond.gift": Shown("who", "told.gift"),
        "craft.lost": Shown("who"),
        "craft.made": Shown("who name rank value"),
        "craft.rolled": Shown("who name rank roll"),
        "growth.experience": Shown("who amount exp"),
        "inherit.made": Shown("who old"),
        "inherit.met": Shown("who condition benefit"),
        "limit.deal": Shown("who roll release"),
        "limit.over": Shown("who gain"),
        "narrative.changed": Shown("who change left"),
        "narrative.spent": Shown("who left"),
        "scene.cast": Shown("people"),
        "scene.closes": Shown(),
        "scene.opens": Shown("title"),
        "scene.sealed": Shown(),
        "scene.untitled": Shown(),
        "world.extends": Shown("who release", "told.extends"),
        "world.retires": Shown("who", "told.retires"),
        "collapse.bites": Shown("who most", because="collapse"),
        "converge.spent": Shown("who count left"),
        "cost.paid": Shown("who name costs"),
        "evade.cannot": Shown("who status"),
        "evade.focused": Shown("who against roll", because="focus"),
        "evade.rolled": Shown("who roll"),
        "flight.falls": Shown("who roll", because="flight"),
        "growth.grown": Shown("who points changes"),
        "growth.rolled": Shown("who roll"),
        "last-check.ending": Shown("who"),
        "last-check.made": Shown("who roll release tier"),
        "last-check.rampage": Shown("who tier"),
        "last-check.result": Shown("who text"),
        "poison.bites": Shown("who amount", because="poison"),
        "rd.spent": Shown("who count orders"),
        "release.forced": Shown("who release", "told.release"),
    },
    foes={**_CHECKS, **_SUITS},
)
