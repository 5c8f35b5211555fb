"""NoisyBlue, as the core sees it. The excerpt has checks only, so fights use the common tracker."""

from aoe_tui.api import ITEMS, Game, PlainUseRules, TableRules
from aoe_tui.games.noisyblue import checks
from aoe_tui.games.noisyblue.panels import NoisyBluePanels
from aoe_tui.games.noisyblue.sheet import FIELDS, SKILLS, Sheet


class NoisyBlue(Game[Sheet]):
    name = "noisyblue"
    titles = {"en": "NoisyBlue", "ja": "NoisyBlue"}
    sheet = Sheet
    rules = TableRules(initiative="individual")
    fields = FIELDS
    collections = (SKILLS, ITEMS)
    verbs = (*checks.VERBS, PlainUseRules(SKILLS).verb)
    rolls_initiative = False
    main_verb = "oppose"
    panels = NoisyBluePanels()
