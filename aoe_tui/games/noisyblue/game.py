"""NoisyBlue, as the core sees it. The excerpt has checks only, so fights use the common tracker."""

from aoe_tui.core.game import Game
from aoe_tui.core.model.state import TableRules
from aoe_tui.core.sheets.plain_items import ITEMS
from aoe_tui.core.verbs.plain_use import PlainUseRules
from aoe_tui.games.noisyblue import checks
from aoe_tui.games.noisyblue.panels import NoisyBluePanels
from aoe_tui.games.noisyblue.sheet import FIELDS, SKILLS, Sheet


class NoisyBlue(Game[Sheet]):
    name = "noisyblue"
    sheet = Sheet
    rules = TableRules(initiative="individual")
    fields = FIELDS
    collections = (SKILLS, ITEMS)
    verbs = (*checks.VERBS, PlainUseRules().verb)
    rolls_initiative = False
    main_verb = "oppose"
    panels = NoisyBluePanels()
