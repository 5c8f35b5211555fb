"""What an offer is said to change and to cost."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aoe_tui.core.messages import Message
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.offer_preview import describe_chance, preview_offers
from tests.core.rules.test_any_timed_skills import play
from tests.support.random_skills import table_with_random_skills
from tests.support.tables import table_with

CAST = (
    "add Rin kind=ally hp=8 attack=4 hit=50 evade=1 initiative=1",
    "add Goro kind=ally hp=20 defence=3 evade=1 initiative=2",
    "add Ogre kind=boss hp=40 attack=9 unarmed=0 hit=50 evade=10 initiative=9",
    "add Drone kind=ally template",
)
OGRE_ATTACKS = "attack Ogre Rin"


def shown(table, language="en"):
    """Return the title, and each offer's changes and costs, in words."""
    translator = Translator(table.game, language)
    preview = preview_offers(table, table.store.head.state)
    rows = [
        (translator.sentences(offer.changes), ", ".join(map(translator, offer.costs)))
        for offer in preview.offers
    ]
    return translator(preview.title), rows


@pytest.mark.parametrize(
    ("lines", "title", "changes"),
    [
        (
            ["skill Goro S when=ally-hit cover", OGRE_ATTACKS],
            "Ogre hits Rin for 9: Rin would fall",
            "Goro takes the hit instead, for 6 (14/20). Rin stays up.",
        ),
        (
            ["skill Rin S when=hit protection=4", OGRE_ATTACKS],
            "Ogre hits Rin for 9: Rin would fall",
            "Rin takes 5, not 9 (3/8). Rin stays up.",
        ),
        (
            ["skill Rin S when=hit protection=1", OGRE_ATTACKS],
            "Ogre hits Rin for 9: Rin would fall",
            "Rin takes 8, not 9 (0/8). Rin still falls.",
        ),
        (
            ["skill Rin S when=hit protection=1d6", OGRE_ATTACKS],
            "Ogre hits Rin for 9: Rin would fall",
            "1D6, on average: Rin takes 5, not 9 (3/8). Rin may fall.",
        ),
        (
            [
                "skill Rin Skin passive when=hit protection=1d4",
                "skill Goro S when=ally-hit cover",
                OGRE_ATTACKS,
            ],
            "Ogre hits Rin for 5 to 8: Rin may fall",
            "Goro takes the hit instead, for 6 (14/20). Rin stays up.",
        ),
        (
            ["skill Rin S when=down heal=2d6", "set Rin max-hp=30 hp=8", OGRE_ATTACKS],
            "Ogre brings Rin to 0 HP",
            "2D6, on average: Rin heals 7 (7/30). Rin stays up.",
        ),
        (
            [
                "skill Goro S when=damaged on=other deals={amount}/2 gives=poison:2",
                "attack Ogre Goro",
            ],
            "Goro took 6 damage from Ogre",
            "Ogre takes 3 (37/40). Ogre has poison 2.",
        ),
        (
            ["skill Ogre S when=hitting power=3", "attack Ogre Goro"],
            "Ogre hits Goro for 6",
            "Goro takes 9, not 6 (11/20).",
        ),
        (
            ["skill Goro S when=turn-start boost=attack:4 turns=2", "fight", "initiative", "pass"],
            "Goro's turn starts",
            "Goro: attack +4 for 2 turns.",
        ),
        (
            ["skill Goro S when=round-start summon=Drone", "fight", "initiative"],
            "Round 1 starts",
            "Drone1 joins the fight.",
        ),
        (
            ["skill Goro S when=damaged uses=1 text=Roars.", "damage Goro 2"],
            "Goro took 2 damage",
            "No number changes.",
        ),
    ],
)
def test_the_title_and_the_change(lines, title, changes):
    table = table_with("rule initiative=individual", *CAST, *lines)
    before = table.store.head
    shown_title, [(shown_changes, _)] = shown(table)
    assert (shown_title, shown_changes) == (title, changes)
    assert table.store.head == before


def test_the_hits_that_are_yet_to_be_rolled_are_left_out():
    table = table_with(
        *CAST,
        "set Ogre hit=2d6+50",
        "skill Ogre Flurry for=attack hits=3",
        "skill Goro S when=hit protection=2",
        "attack Ogre Goro",
    )
    assert shown(table) == ("Ogre hits Goro for 6", [("Goro takes 4, not 6 (16/20).", "")])


def test_costs_are_uses_rd_up_with_its_risk_and_items():
    table = table_with(
        "add Mei orders=ESP,AI,DI rd=ESP:5 release=900",
        "skill Mei A order=ESP when=damaged heal=1 uses=2 per=fight cost=2 up",
        "item Mei B category=consumable count=3 when=damaged heal=2",
        "damage Mei 3",
    )
    [(_, skill_costs), (_, item_costs)] = shown(table)[1]
    assert skill_costs.startswith("1 of 2 uses this fight, costs 2 RD, UP, then ")
    assert skill_costs.endswith("% lost")
    assert item_costs == "1 of 3 carried"


def test_a_reroll_has_its_exact_chance():
    table = table_with(
        *CAST,
        "set Rin hit=1d4+8",
        "skill Rin Luck when=failed reroll",
        "attack Rin Ogre dice=1",
    )
    [offer] = preview_offers(table, table.store.head.state).offers
    wanted = table_with(*CAST, "set Rin hit=1d4+8").run("odds attack Rin Ogre").result["chance"]
    [chance] = describe_chance(table.game, table.store.head.state, offer.command)
    assert 0 < wanted < 1
    assert Translator(table.game)(chance).startswith(f"Attack: {wanted:.0%} to hit")
    assert shown(table) == ("Rin fails against Ogre", [("Rin rolls again.", "")])


@pytest.mark.parametrize("game", GAMES)
@given(st.randoms(use_true_random=True))
def test_any_offer_has_words_and_the_hp_that_it_promises_comes_true(game, random):
    table = table_with_random_skills(game, random)
    for _ in play(table, random):
        if table.state.pending:
            assert all(shown(table, language)[0] for language in ("en", "ja"))
            for offer in preview_offers(table, table.store.head.state).offers:
                assert_comes_true(table, offer)


def assert_comes_true(table, offer):
    """Take an offer on a copy. If it ends the action with no dice, the HP shown has to be met."""
    copy = table.trial_copy()
    reply = copy.do(offer.command)
    if reply.result["dice"] or copy.state.pending:
        return
    for change in offer.changes:
        if isinstance(change, Message) and "hp" in change.fields:
            who = table.state.characters[change.fields["who"].id]
            met = {f"{who.hp}/{who.max_hp}"}
            for event in reply.events:
                if hasattr(event, "most") and event.who.id == who.id:
                    met.add(f"{event.hp}/{event.most}")
            assert change.fields["hp"] in met


def test_points_are_a_cost():
    table = table_with(
        "add Al hp=20 mp=8", "skill Al Ward when=damaged mp=3 heal=2", "damage Al 4", game="verse"
    )
    assert shown(table)[1] == [("Al heals 2 (18/20).", "3 of 8 MP")]


def test_a_rerolled_evasion_promises_nothing_but_its_odds():
    table = table_with(
        "add Rin kind=ally hp=16 evade=1d6",
        "add Ogre kind=boss attack=6 hit=50",
        "skill Rin Luck when=failed reroll",
        "attack Ogre Rin",
    )
    [(changes, _)] = shown(table)[1]
    assert changes == "Rin rolls again. Without it they take 6 (10/16)."
