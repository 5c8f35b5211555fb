"""Act of Everything's sheets of format 1, with what the released campaigns happen to lack."""

from aoe_tui.core.execute import load_state
from aoe_tui.core.model.who import Who
from aoe_tui.games.registry import GAMES
from aoe_tui.session.masks import players_view
from data.campaigns.migrations.format_1_states import StateConverter

GAME = GAMES["aoe"]
ORDERS = ["ESP", "AI", "DI"]


def person(number, name, kind, masks=(), **sheet):
    """Return an invented character as format 1 stored them."""
    sheet = {"tonight": {}, **sheet}
    return {"id": number, "name": name, "kind": kind, "sheet": sheet, "masks": list(masks)}


def converted(*people):
    old = {
        "rules": GAME.new_state().saved()["rules"],
        "board": {},
        "characters": {str(who["id"]): who for who in people},
        "tables": [],
        "encounters": [],
        "fight": None,
        "attack": None,
    }
    return load_state(GAME, StateConverter("aoe").state(old))


def test_a_name_becomes_a_tie_to_its_character():
    state = converted(
        person(1, "Rin", "pc", bonds=["Aya", "Gone"], tonight={"bonded": ["Aya"]}),
        person(2, "Aya", "npc", obeys="Rin"),
    )
    rin, aya = state.roster
    assert rin.sheet.bonds == (aya.ref, Who(0, "Gone", "foe"))
    assert rin.sheet.tonight.bonded == (aya.ref,)
    assert aya.sheet.obeys == rin.ref


def test_a_tie_from_before_a_secret_rename_finds_its_character():
    renamed = {"action": 5, "path": ["name"], "before": "Pedlar"}
    state = converted(
        person(1, "Rin", "pc", bonds=["Pedlar", "Lich"]), person(2, "Lich", "npc", [renamed])
    )
    assert [tie.id for tie in state.characters[1].sheet.bonds] == [2]


def test_only_a_given_type_or_converges_is_kept():
    state = converted(person(1, "Ace", "boss"), person(2, "Imp", "enemy", type="C", converges=True))
    values = [(who.sheet.type, who.sheet.converges) for who in state.roster]
    assert values == [(None, None), ("C", True)]


def test_what_the_players_believe_is_converted_too():
    masks = [
        {"action": 3, "path": ["sheet", "type"]},
        {"action": 3, "path": ["sheet", "bonds"], "before": ["Aya"]},
        {"action": 3, "path": ["sheet", "obeys"], "before": "Aya"},
        {"action": 3, "path": ["sheet", "tonight", "bonded"], "before": ["Aya"]},
    ]
    state = converted(person(1, "Rin", "pc", masks, type="C"), person(2, "Aya", "npc"))
    rin, aya = players_view(GAME, state).state.roster
    assert rin.sheet.type is None
    assert rin.sheet.bonds == rin.sheet.tonight.bonded == (aya.ref,)
    assert rin.sheet.obeys == aya.ref


def test_a_new_heir_sits_out_and_has_the_speed_of_their_orders():
    state = converted(
        person(1, "Rin", "pc", heir="Lin"),
        person(2, "Lin", "pc", forebear="Rin", orders=ORDERS, speed=7),
        person(3, "Mei", "pc", heir="Rei", departed=True),
        person(4, "Rei", "pc", forebear="Mei", orders=ORDERS, speed=12),
    )
    heirs = [who.sheet for who in state.roster if who.sheet.forebear]
    assert [(sheet.tonight.sits_out, sheet.speed) for sheet in heirs] == [(True, None), (False, 12)]
