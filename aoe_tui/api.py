"""All that a game may import. docs/dev/plugins.md builds a whole game from it.

Each name is described where it is defined. `Game` is the place to start.
"""

from aoe_tui.core.cache import cache_by_content
from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.bcdice.sums import read_sum
from aoe_tui.core.dice.check import Check, Pool, TypedTotal
from aoe_tui.core.dice.expressions import expression_check
from aoe_tui.core.dice.random_tables import roll_on
from aoe_tui.core.dice.resolver import RollOutcome
from aoe_tui.core.dice.spread import Spread, chance_above_zero, spread_of
from aoe_tui.core.events.actions import AbilityTextRead, DegreeSeen, GradedRollSeen
from aoe_tui.core.events.base import (
    HIDDEN,
    PARTY_ONLY,
    PARTY_OUTCOME,
    PUBLIC,
    PUBLIC_OUTCOME,
    Event,
    Retelling,
    Visibility,
)
from aoe_tui.core.events.fight import InitiativeRolled
from aoe_tui.core.events.health import (
    BoostEnded,
    BoostGained,
    ConditionChanged,
    Damaged,
    DamagedBy,
    HpChanged,
    StatusesCleared,
)
from aoe_tui.core.events.parts import (
    EVADED,
    Part,
    Verdict,
    check_part,
    degree_verdict,
    judged_part,
    total_of,
    working_of,
)
from aoe_tui.core.events.rolls import TableRolled
from aoe_tui.core.events.roster import CharacterAdded
from aoe_tui.core.events.skills import SkillFired
from aoe_tui.core.game import CheckLine, Game
from aoe_tui.core.grammar.arguments import (
    Argument,
    Choice,
    Command,
    Prefill,
    Result,
    not_on_form,
)
from aoe_tui.core.grammar.common import (
    CRITICAL,
    DEFENDER,
    DEFENDER_DICE,
    DICE,
    FUMBLE,
    GROUP,
    MOD,
    SUCCESS_ODDS,
    TOTAL,
    WHO,
    combine_results,
    name_choices,
    prefill_roster,
    prefill_total,
    run_for_each,
    typed_total,
)
from aoe_tui.core.grammar.expression_types import EXPRESSION, POINTS, Expression
from aoe_tui.core.grammar.group_totals import (
    GROUP_CHECK_ODDS,
    GROUP_TOTALS,
    for_lone_roller,
    refuse_totals,
    run_group_check,
)
from aoe_tui.core.grammar.list_types import NAMES, PEOPLE, ListOf, Pairs
from aoe_tui.core.grammar.rollers import actor_of, first_roller, prefill_if_nameless
from aoe_tui.core.grammar.seat_words import (
    AS_TYPED,
    IN_ODDS,
    KNOWN_PEOPLE,
    OWN_ABILITIES,
    OWN_DICE,
    Player,
    SeatWord,
)
from aoe_tui.core.grammar.value_types import (
    AMOUNT,
    FLAG,
    NAME,
    NONE,
    NUMBER,
    TEXT,
    DiceSum,
    FlagOr,
    Maybe,
    Number,
    OneOf,
    Respell,
    ValueType,
    Words,
)
from aoe_tui.core.grammar.verb import OddsMeasure, SeatRule, Verb
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Displayable, Message, Refusal, label, message, percent, typeable
from aoe_tui.core.model.abilities import (
    Amount,
    Effects,
    NamedEffects,
    Rider,
    fixed,
    is_penalty,
    plus,
)
from aoe_tui.core.model.attack import Defence, HitOutcome, Strike
from aoe_tui.core.model.character import Boost, Character, Side, other_side, refs
from aoe_tui.core.model.roll import Roll, Step, Term, halved, nonzero_terms, sum_terms
from aoe_tui.core.model.scenario import MissedClue
from aoe_tui.core.model.skill_index import Held
from aoe_tui.core.model.state import TableRules
from aoe_tui.core.model.who import Who
from aoe_tui.core.rules import (
    clashes,
    counterattack,
    resource_pools,
    second_chances,
    statuses,
    uses,
)
from aoe_tui.core.rules.amounts import (
    AmountRoller,
    Scope,
    applies,
    filled,
    holds,
    is_of_damage,
    is_of_other,
    needs_other,
    references_in,
    require_readable,
    settled,
    typical,
    work_out,
)
from aoe_tui.core.rules.attacks.interplay import Interplay, interplay_of, passives_of_an_attack
from aoe_tui.core.rules.boosts import (
    GUARD_STAT,
    boosted,
    boosts_against,
    scope_of,
    standing_boosts,
    standing_scope,
    typical_sum,
    with_boosts,
)
from aoe_tui.core.rules.contests import (
    CRITICAL_AND_FUMBLE,
    DEGREES,
    EVEN,
    RIVALS,
    Degree,
    announce_winner,
    contestants,
    degree_result,
    one_rival,
    require_matching_degree,
    rivals_command,
    skill_term,
    succeeds,
)
from aoe_tui.core.rules.copies import add_to_roster
from aoe_tui.core.rules.fight import actions, course, one_more, order
from aoe_tui.core.rules.fight.actions import ActionSlot, require_present
from aoe_tui.core.rules.fight.blows import Blow, CannotRepeat, Hit, RolledStrike
from aoe_tui.core.rules.fight.course import resume_for
from aoe_tui.core.rules.fight.moves import AttackMove, Move, Moves, Prospect, Toll, Usable
from aoe_tui.core.rules.fight.seat_limits import require_fair_aim
from aoe_tui.core.rules.fight.targets import TARGETS, opponents, plain_attack, targets_of
from aoe_tui.core.rules.health import (
    deal_damage,
    destroy,
    lose_hp,
    lower_hp,
    require_alive,
    require_attending,
    require_up,
    set_condition,
)
from aoe_tui.core.rules.names import is_name_taken
from aoe_tui.core.rules.skills import effects, plain_skills
from aoe_tui.core.rules.skills.failures import check_failed
from aoe_tui.core.rules.skills.guide import Occasion, SkillGuide
from aoe_tui.core.rules.skills.patterns import Frame, Recipe
from aoe_tui.core.rules.skills.plain_skills import require_untimed
from aoe_tui.core.rules.skills.sentences import phraser_for
from aoe_tui.core.rules.skills.traits import describe_effects, describe_timing
from aoe_tui.core.rules.skills.validation import require_fit_for, resolve_names
from aoe_tui.core.rules.skills.words import SkillWords
from aoe_tui.core.rules.statuses import StatusRule, clear_statuses, status_labels
from aoe_tui.core.sheets import misfit_words
from aoe_tui.core.sheets.collections import SheetCollection
from aoe_tui.core.sheets.common_panels import (
    describe_on_sheet,
    main_panel,
    name_with_note,
    out_of,
    skill_panel,
)
from aoe_tui.core.sheets.fields import Field, for_anyone, for_nobody, sheet_field
from aoe_tui.core.sheets.panels import Chart, Panel, Panels, Row, Series, SessionEnd
from aoe_tui.core.sheets.plain_items import Item, describe_traits, item_collection, item_panel
from aoe_tui.core.sheets.plain_panels import PlainPanels
from aoe_tui.core.sheets.pool_fields import pool_fields
from aoe_tui.core.stored import Stored
from aoe_tui.core.text import fold, keyword
from aoe_tui.core.verbs.attack import SEAT_ATTACK, attack_verbs, defender_in
from aoe_tui.core.verbs.attack_odds import damage_measures
from aoe_tui.core.verbs.fight import FIGHT, open_fight
from aoe_tui.core.verbs.health import (
    CURE_STATUS,
    GIVE_STATUS,
    TURNS,
    cure_status,
    give_status,
    status_to_cure,
    status_to_give,
)
from aoe_tui.core.verbs.moves import (
    FINISH,
    FLEE,
    GUARD,
    VICTIM,
    deal_finishing_blow,
    finisher_and_victim,
)
from aoe_tui.core.verbs.plain_use import PlainUseRules
from aoe_tui.core.verbs.remove import REMOVE
from aoe_tui.core.verbs.roster import verbs as roster_verbs
from aoe_tui.core.verbs.session import NEXT, RULE, RULE_ARGUMENTS, set_rules
from aoe_tui.core.verbs.story.clues import share_missed
from aoe_tui.core.verbs.story.scenes import SCENE, change_scene, require_scene
from aoe_tui.core.verbs.tables import TABLE, rolls_table, run_table
from aoe_tui.core.verbs.use import UseRules
from aoe_tui.core.verbs.use_targets import is_hostile

__all__ = [
    "AMOUNT",
    "AS_TYPED",
    "CRITICAL",
    "CRITICAL_AND_FUMBLE",
    "CURE_STATUS",
    "DEFENDER",
    "DEFENDER_DICE",
    "DEGREES",
    "DICE",
    "EVADED",
    "EVEN",
    "EXPRESSION",
    "FIGHT",
    "FINISH",
    "FLAG",
    "FLEE",
    "FUMBLE",
    "GIVE_STATUS",
    "GROUP",
    "GROUP_CHECK_ODDS",
    "GROUP_TOTALS",
    "GUARD",
    "GUARD_STAT",
    "HIDDEN",
    "IN_ODDS",
    "KNOWN_PEOPLE",
    "MOD",
    "NAME",
    "NAMES",
    "NEXT",
    "NONE",
    "NUMBER",
    "OWN_ABILITIES",
    "OWN_DICE",
    "PARTY_ONLY",
    "PARTY_OUTCOME",
    "PEOPLE",
    "POINTS",
    "PUBLIC",
    "PUBLIC_OUTCOME",
    "REMOVE",
    "RIVALS",
    "RULE",
    "RULE_ARGUMENTS",
    "SCENE",
    "SEAT_ATTACK",
    "SUCCESS_ODDS",
    "TABLE",
    "TARGETS",
    "TEXT",
    "TOTAL",
    "TURNS",
    "VICTIM",
    "WHO",
    "AbilityTextRead",
    "ActionContext",
    "ActionSlot",
    "Amount",
    "AmountRoller",
    "Argument",
    "AttackMove",
    "Blow",
    "Boost",
    "BoostEnded",
    "BoostGained",
    "CannotRepeat",
    "Character",
    "CharacterAdded",
    "Chart",
    "Check",
    "CheckLine",
    "Choice",
    "Command",
    "ConditionChanged",
    "Damaged",
    "DamagedBy",
    "Defence",
    "Degree",
    "DegreeSeen",
    "DiceSum",
    "Displayable",
    "Effects",
    "Event",
    "Expression",
    "Field",
    "FlagOr",
    "Frame",
    "Game",
    "GradedRollSeen",
    "Held",
    "Hit",
    "HitOutcome",
    "HpChanged",
    "InitiativeRolled",
    "Interplay",
    "Item",
    "ListOf",
    "Maybe",
    "Message",
    "MissedClue",
    "Move",
    "Moves",
    "NamedEffects",
    "Number",
    "Occasion",
    "OddsMeasure",
    "OneOf",
    "Pairs",
    "Panel",
    "Panels",
    "Part",
    "PlainPanels",
    "PlainUseRules",
    "Player",
    "Pool",
    "Prefill",
    "Prospect",
    "Recipe",
    "Refusal",
    "Respell",
    "Result",
    "Retelling",
    "Rider",
    "Roll",
    "RollOutcome",
    "RolledStrike",
    "Row",
    "Scope",
    "SeatRule",
    "SeatWord",
    "Series",
    "SessionEnd",
    "SheetCollection",
    "Side",
    "SkillFired",
    "SkillGuide",
    "SkillWords",
    "Spread",
    "StatusRule",
    "StatusesCleared",
    "Step",
    "Stored",
    "Strike",
    "TableRolled",
    "TableRules",
    "Term",
    "Toll",
    "TypedTotal",
    "Usable",
    "UseRules",
    "ValueType",
    "Verb",
    "Verdict",
    "View",
    "Visibility",
    "Who",
    "Words",
    "actions",
    "actor_of",
    "add_to_roster",
    "announce_winner",
    "applies",
    "attack_verbs",
    "boosted",
    "boosts_against",
    "cache_by_content",
    "chance_above_zero",
    "change_scene",
    "check_failed",
    "check_part",
    "clashes",
    "clear_statuses",
    "combine_results",
    "contestants",
    "counterattack",
    "course",
    "cure_status",
    "damage_measures",
    "deal_damage",
    "deal_finishing_blow",
    "defender_in",
    "degree_result",
    "degree_verdict",
    "describe_effects",
    "describe_on_sheet",
    "describe_timing",
    "describe_traits",
    "destroy",
    "effects",
    "expression_check",
    "filled",
    "find",
    "finisher_and_victim",
    "first_roller",
    "fixed",
    "fold",
    "for_anyone",
    "for_lone_roller",
    "for_nobody",
    "give_status",
    "halved",
    "holds",
    "interplay_of",
    "is_hostile",
    "is_name_taken",
    "is_of_damage",
    "is_of_other",
    "is_penalty",
    "item_collection",
    "item_panel",
    "judged_part",
    "keyword",
    "label",
    "lose_hp",
    "lower_hp",
    "main_panel",
    "message",
    "misfit_words",
    "name_choices",
    "name_with_note",
    "needs_other",
    "nonzero_terms",
    "not_on_form",
    "one_more",
    "one_rival",
    "open_fight",
    "opponents",
    "order",
    "other_side",
    "out_of",
    "passives_of_an_attack",
    "percent",
    "phraser_for",
    "plain_attack",
    "plain_skills",
    "plus",
    "pool_fields",
    "prefill_if_nameless",
    "prefill_roster",
    "prefill_total",
    "read_sum",
    "references_in",
    "refs",
    "refuse_totals",
    "require_alive",
    "require_attending",
    "require_fair_aim",
    "require_fit_for",
    "require_matching_degree",
    "require_present",
    "require_readable",
    "require_scene",
    "require_untimed",
    "require_up",
    "resolve_names",
    "resource_pools",
    "resume_for",
    "rivals_command",
    "roll_on",
    "rolls_table",
    "roster_verbs",
    "run_for_each",
    "run_group_check",
    "run_table",
    "scope_of",
    "second_chances",
    "set_condition",
    "set_rules",
    "settled",
    "share_missed",
    "sheet_field",
    "skill_panel",
    "skill_term",
    "spread_of",
    "standing_boosts",
    "standing_scope",
    "status_labels",
    "status_to_cure",
    "status_to_give",
    "statuses",
    "succeeds",
    "sum_terms",
    "targets_of",
    "total_of",
    "typeable",
    "typed_total",
    "typical",
    "typical_sum",
    "uses",
    "with_boosts",
    "work_out",
    "working_of",
]
