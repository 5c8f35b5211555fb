"""What a player can do from their seat, and what they are asked."""

import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.forms.model import FormModel
from aoe_tui.forms.next_move import next_actor, next_move
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.layout.passages import passage_of
from aoe_tui.players.projection import Projection
from aoe_tui.players.seat.seat import NotSeated
from aoe_tui.players.view import build_players_view
from tests.support.seats import asked, fight_table, party_table, seat_of, told
from tests.support.stories import story_table
from tests.support.tables import demo_table, refusal_of, said

COVERS = (
    "skill Mei Cover order=JC when=ally-hit cover",
    "skill Rin Brace order=AI when=ally-hit protection=1",
    "add Goro orders=SF,AI,ET rd=SF:1 hp=30",
)


def test_an_attack_gives_only_the_players_own_roll_and_the_outcome():
    table = fight_table()
    result = seat_of(table, "Rin").run("attack Rin Og").result
    table.catch_up()
    assert set(result) == {
        *("dice", "total", "critical", "fumble", "open", "one-more"),
        *("target", "hit", "damage", "targets"),
    }
    assert result["targets"] == [
        {"target": "Ogre", "hit": True, "damage": 777 - table.who("Ogre").hp}
    ]
    assert table.store.entry(table.store.head.count).by == "Rin"


def test_a_player_is_asked_on_their_turn_only():
    table = fight_table()
    assert asked(table, "Mei") == {
        "It is your turn.": [
            *("Attack Ogre", "Attack Imp", "Choose the attack..."),
            *("Use", "Guard", "Pass", "Flee"),
        ]
    }
    told(table, "Mei", "pass")
    assert asked(table, "Mei") == {}
    assert table.run("show fight").result["waiting"] == ["Rin"]


@pytest.mark.parametrize("words", ["", " dice=1"])
def test_an_attack_on_a_seat_waits_for_its_player_and_the_app_rolls(words):
    table = party_table("set Ogre hit=1d6+29")
    total = table.run("attack Ogre Rin" + words).result["total"]
    assert asked(table, "Rin") == {f"Ogre attacks you with {total}.": ["Defend", "Choose how..."]}
    assert "No attack waits for Mei" in told(table, "Mei", "defend")
    assert "Rin's evasion" in told(table, "Rin", "defend")
    assert table.state.attack is None


def test_the_gm_can_answer_for_a_seat():
    table = party_table()
    assert table.run("attack Imp Rin auto").result["hit"]
    table.run("attack Imp Mei")
    assert table.run("defend").result["hit"]


def test_declining_leaves_the_others_offers():
    table = party_table(*COVERS)
    assert table.run("attack Imp Goro power=5").result["offers"] == ["Rin:Brace", "Mei:Cover"]
    assert asked(table, "Mei") == {
        "You may react when an ally is hit: it is Goro.": ["Use Cover", "Decline"]
    }
    assert "waits for an answer" in told(table, "Mei", "check")
    assert "Rin does not use Brace" in told(table, "Rin", "decline")
    assert table.run("show fight").result["offers"] == ["Mei:Cover"]
    assert "Nothing of Rin's" in told(table, "Rin", "decline")
    told(table, "Mei", "react")
    assert table.who("Goro").hp == 30 and table.who("Mei").hp < 13
    table.run("undo 2")
    assert table.run("show fight").result["offers"] == ["Rin:Brace", "Mei:Cover"]


def test_support_is_spent_once_for_each_offer():
    table = fight_table()

    def support_boxes():
        form = seat_of(table, "Rin").look().form("check", {"for": "attack"})
        return [field.id[1] for field in form.fields if field.argument.key == "support"]

    assert support_boxes() == []
    assert "offers Cheer" in told(table, "Mei", "offer Mei Ch")
    assert support_boxes() == ["Mei:Cheer"]
    assert "+10 Cheer" in told(table, "Rin", "attack Rin Ogre support=M:Ch")
    assert "not put Cheer on offer" in told(table, "Rin", "check Rin for=evade support=Mei:Cheer")
    told(table, "Mei", "offer Mei Cheer")
    told(table, "Mei", "offer Mei Cheer withdraw")
    assert support_boxes() == []
    assert "not a support" in told(table, "Mei", "offer Mei Patch")


def test_harm_needs_a_fight_and_an_opponent_and_help_does_not():
    table = party_table("say Ogre Hello", "damage Rin 9")
    assert "needs a fight" in told(table, "Rin", "attack Rin Ogre")
    assert "needs a fight" in told(table, "Mei", "use Mei Zap Ogre")
    assert "one target" in told(table, "Mei", "use Mei Patch party")
    told(table, "Mei", "use Mei Patch Rin")
    assert table.who("Rin").hp == 13
    assert "on your side" in told(fight_table(), "Mei", "use Mei Zap Rin")


def test_an_area_attack_also_reaches_the_hidden_without_telling():
    table = fight_table("set Imp hidden")
    reply = seat_of(table, "Rin").run("attack Rin foes skill=Storm")
    table.catch_up()
    assert table.who("Imp").hp < 333
    assert "Imp" not in repr(reply)


def test_foes_go_by_the_names_that_the_players_know():
    table = fight_table("set Ogre known-as=Shadow", "set Imp known-as=Shadow")
    assert "No one is called Ogre" in told(table, "Rin", "attack Rin Ogre")
    assert "attacks Shadow" in told(table, "Rin", "attack Rin Shadow2")
    assert table.who("Imp").hp < 333 and table.who("Ogre").hp == 777


def test_a_prefix_never_finds_a_secret_skill():
    table = fight_table("secret skill Rin Bl order=ESP for=attack mod=500")
    result = seat_of(table, "Rin").run("attack Rin Ogre skill=Bla").result
    assert result["total"] < 500
    assert "Blast or Blink" in told(table, "Rin", "check Rin for=attack skill=Bl")


def test_the_true_tables_refusal_is_never_passed_on():
    table = fight_table("secret skill Rin Nova drop")
    assert told(table, "Rin", "attack Rin Ogre skill=Nova") == (
        "refused: That cannot be done from a seat just now, and nothing has changed. Ask the GM."
    )


def test_a_rolls_references_come_from_what_the_player_knows():
    table = party_table("secret set Rin attack=40")
    assert seat_of(table, "Rin").run("roll 1d1+{attack}").result["total"] == 5


def test_a_player_with_their_own_dice_gives_those_and_no_others():
    table = party_table("set Mei rolls=table", "set Ogre evade=1d6", "fight")
    assert asked(table, "Mei") == {"Roll your initiative: 2D6+5D6+17.": ["Initiative"]}
    assert "The app rolls" in told(table, "Rin", "initiative totals=Rin:99")
    assert "only as Mei" in told(table, "Mei", "initiative totals=Mei:9,Rin:1")
    told(table, "Mei", "initiative totals=Mei:90")
    assert table.state.running.phase == "prep"
    assert "No initiative is wanted" in told(table, "Mei", "initiative totals=Mei:99")
    table.run("initiative")
    assert table.state.running.initiative[table.who("Mei").id] == 90
    assert "your own dice" in told(table, "Mei", "attack Mei Ogre")
    assert "someone else's roll" in told(table, "Mei", "attack Mei Ogre dice=3,4,1")
    assert "2D6[3*,4*]" in told(table, "Mei", "attack Mei Ogre dice=3,4")


def test_the_faces_of_a_reroll_go_to_no_other_roll():
    lines = ("set Mei rolls=table", "skill Mei Again order=JC when=failed for=attack reroll")
    table = fight_table(
        *lines,
        "skill Mei Sting order=JC passive when=dealt heal=1d6",
        "set Mei attack=5",
        "set Ogre evade=8",
        "damage Mei 9",
    )
    told(table, "Mei", "attack Mei Ogre total=1")
    assert "your own dice" in told(table, "Mei", "react")
    assert table.trial_copy().run("react dice=5,6,6").result["dice"] == [5, 6, 6]
    assert told(table, "Mei", "react dice=5,6,6").startswith("refused")
    assert "Hit" in told(table, "Mei", "react dice=5,6")


@pytest.mark.parametrize("opening", ["wrap-up", "lastcheck Mei"])
def test_the_end_of_the_session_once_the_gm_has_opened_it(opening):
    table = party_table()
    assert asked(table, "Rin") == {}
    table.run(opening)
    seat = seat_of(table, "Rin")
    for step in ("lastcheck", "grow"):
        [prompt] = seat.look().prompts()
        assert prompt.answers[0].command.verb == step and not prompt.answers[0].needs_form
        seat.do(prompt.answers[0].command)
    view = seat.look()
    assert view.prompts()[0].answers[0].needs_form
    seat.do(view.command_of(view.form("spend", {})))
    assert asked(table, "Rin") == {}
    table.run("session next force")
    assert table.who("Rin").max_hp > 16
    assert "not opened" in told(table, "Rin", "lastcheck")


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        ("attack Ogre", "attack Rin Ogre"),
        ("attack R Og", "attack Rin Ogre"),
        ("攻撃 Imp 集束=1", "attack Rin Imp converge=1"),
        ("attack Imp no-adapt", "attack Rin Imp no-adapt"),
        ("say I see 5=5", "say Rin I see 5=5"),
        ("say r u ok", "say Rin r u ok"),
        ('say "So', 'say Rin "So'),
        ("say Rin Hello", "say Rin Hello"),
    ],
)
def test_a_player_can_leave_their_own_name_out(line, logged):
    table = fight_table()
    assert "refused" not in told(table, "Rin", line)
    assert table.store.entry(table.store.head.count).line == logged


def test_preparation_offers_the_likely_skill_in_one_tap():
    table = party_table("skill Rin Focus order=AI for=prep boost=attack:2", "fight")
    assert asked(table, "Rin") == {"A fight begins. You can prepare.": ["Use Focus", "Use"]}


def test_a_player_is_told_when_their_next_closing_step_is_the_gms():
    table = party_table("set Rin release=250", "lastcheck Rin")
    view = seat_of(table, "Rin").look()
    assert not view.prompts()
    assert [call.key for call in view.calls] == ["seat.gms-step"]


def test_a_secret_wrap_up_opens_nothing():
    assert asked(party_table("secret wrap-up"), "Rin") == {}


def test_a_form_goes_stale_with_what_it_depends_on_but_not_with_an_allys_turn():
    table = fight_table()
    seat = seat_of(table, "Rin")
    stamp = seat.look().stamp
    told(table, "Mei", "attack Mei Ogre")
    assert seat.look().stamp == stamp
    table.run("damage Imp 333")
    assert "moved on" in refusal_of(lambda: seat.run("attack Rin Ogre", stamp))
    assert seat.run("say Rin Wait!", stamp).saved


def test_a_seat_whose_pc_is_gone_gets_nothing():
    table = party_table()
    seat = seat_of(table, "Rin")
    table.run("remove Rin")
    for action in (seat.look, lambda: seat.run("show Mei"), lambda: seat.run("roll 1d6")):
        with pytest.raises(NotSeated):
            action()


def test_show_gives_a_foes_looks_and_none_of_their_sheet():
    table = fight_table("damage Ogre 1")
    seat = seat_of(table, "Rin")
    assert seat.run("show Ogre").result == {
        "name": "Ogre", "state": "up", "health": "hurt", "statuses": [], "about": "", "dice": [],
    }  # fmt: skip
    assert seat.run("show Mei").result["hp"] == 13
    assert set(seat.run("show table").result) == {"game", "session", "rules", "names", "dice"}


def test_handouts_are_the_tables_and_the_players_own():
    table = story_table()
    rin, mei = seat_of(table, "Rin"), seat_of(table, "Mei")
    assert not rin.look().handouts
    for line in ("scene next", 'share "Tide table"', "share Letter"):
        table.run(line)
    assert [given.title for given in rin.look().handouts] == ["Letter", "Tide table"]
    assert [given.title for given in mei.look().handouts] == ["Tide table"]
    table.run("undo")
    assert [given.title for given in rin.look().handouts] == ["Tide table"]


@pytest.mark.parametrize("game", GAMES)
def test_one_tap_at_each_question_plays_the_demos_fight_to_its_end(game):
    table = demo_table(game)
    table.run("set party rolls=seat")
    table.run("initiative")
    seats = [seat_of(table, who.name) for who in table.state.present("party")]
    taps = 0
    while table.state.running:
        for seat in seats:
            view = seat.look(entries=0)
            answers = [answer for prompt in view.prompts() for answer in prompt.answers]
            if answers := [answer for answer in answers if not answer.needs_form]:
                seat.do(answers[0].command, view.stamp)
                taps += 1
                break
        else:
            move = (
                table.read("decline")
                if table.state.pending
                else next_move(table, next_actor(table, None))
            )
            assert not table.state.attack or table.state.attack.waiting[0] > len(seats)
            table.do(FormModel(table, table.grammar[move.verb], move.values).command)
        table.catch_up()
    assert taps > 3


def test_a_clash_from_a_seat_deals_what_the_gm_last_gave():
    table = demo_table("verse")
    table.run("initiative")
    said(table, "clash Al Warlock stat=strength damage=7 def-total=99")
    while "It is your turn." not in asked(table, "Al"):
        table.run("pass")
    table.run("set Al rolls=table")
    told(table, "Al", "clash Al Warlock total=99")
    assert table.who("Warlock").hp == 23


def test_a_spell_from_a_seat_takes_the_turn_and_hero_points_follow_it():
    table = demo_table("verse")
    table.run("initiative")
    table.run("pass")
    assert "one target" in told(table, "リナ", "cast リナ Bolt foes")
    assert "Bolt" in told(table, "リナ", "cast リナ Bolt Warlock")
    with pytest.raises(Refusal):
        seat_of(table, "リナ").run("cast リナ Bolt Warlock")
    assert "3 hero points left" in told(table, "リナ", "hero リナ 4")
    told(table, "リナ", "hero")
    assert table.who("リナ").sheet.hep == 2


def test_an_offer_says_what_the_skill_does_and_costs():
    table = party_table("skill Mei Cover order=JC when=ally-hit cover up", "attack Imp Rin auto")
    [prompt] = seat_of(table, "Mei").look().prompts()
    note = Translator(table.game)(prompt.answers[0].note)
    assert "UP" in note and "ally" in note


def test_use_is_listed_only_for_someone_with_something_to_use():
    table = party_table()
    verbs = {name: seat_of(table, name).look().verbs() for name in ("Rin", "Mei")}
    assert ["use" in [verb.name for verb in own] for own in verbs.values()] == [False, True]


@pytest.mark.parametrize("game", GAMES)
def test_between_fights_a_player_is_told_of_no_step(game):
    table = demo_table(game)
    table.run("end")
    view = seat_of(table, table.state.roster[0].name).look()
    assert (view.calls, view.prompts()) == ([], [])


@pytest.mark.parametrize(
    "line",
    [
        "note Do not trust Mei to=Rin",
        "note to=Rin Do not trust Mei",
        'say Ogre Join me to="Rin, Mei"',
        "note 信じるな　宛先＝Rin",
    ],
)
def test_words_addressed_to_one_player_do_not_go_to_the_whole_table(line):
    table = party_table()
    assert "The whole table would read this. To tell one player, use whisper" in said(table, line)
    table.run(f"secret {line}")
    table.run(f"reveal {table.store.head.count}")
    table.run("note Give it with to=Rin next time, and photo=none")


def test_a_whisper_reaches_one_seat_and_no_other_viewer():
    table = party_table()
    others = [
        seat_of(table, "Mei").look().players_view,
        build_players_view(Projection(table.store)),
    ]
    assert said(table, "whisper Rin Do not trust Mei") == "To Rin alone: Do not trust Mei"
    [newest] = seat_of(table, "Rin").look().players_view.log[0].entry.events
    assert passage_of(newest).text == "Do not trust Mei"
    now = [seat_of(table, "Mei").look().players_view, build_players_view(Projection(table.store))]
    assert now == others
    assert "trust" not in str(table.run("recap").result["public"])
    assert "Ogre" in refusal_of(lambda: table.run("whisper Ogre Hello"))
    assert "cannot speak to one player" in told(table, "Rin", "say Run to=Mei")


def test_an_older_note_that_ends_in_to_does_not_block_an_amendment(monkeypatch):
    table = party_table("damage Rin 1")
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("aoe_tui.session.table.refuse_audience", lambda command: None)
        table.run("note Hand it over to=Rin")
    table.run(f"amend {table.store.head.count - 1} damage Rin 2")
    assert table.who("Rin").hp == 14
