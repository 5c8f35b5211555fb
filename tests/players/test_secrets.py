"""Secrets of each kind, and what the players get in their place."""

import pytest

from aoe_tui.core.stored import to_json
from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.formats import FORMATS, export_log
from aoe_tui.players.projection import Projection
from aoe_tui.players.view import build_players_view
from aoe_tui.players.viewer import TABLE, Viewer
from tests.support.tables import table_with

RIN = "add Rin orders=ESP,AI,DI ups=1 release=200"
OGRE = "add Ogre kind=boss hp=50 hit=30 evade=1"


def told(table):
    """Return the players' log, oldest first."""
    translator = Translator(table.game)
    return [translator.sentences(item.entry.events) for item in Projection(table.store).log()][::-1]


def everything(table, viewer=TABLE):
    """Return all that a viewer gets, as one text."""
    projection = Projection(table.store, viewer)
    files = [export_log(table, "Saga", form, "all", players=True) for form in FORMATS]
    state = to_json(projection.view.state.saved())
    return "\n".join([*files, repr(state), repr(build_players_view(projection))])


def screen(table):
    """Return each row of the players' sides by its name, and the calls to answer an attack."""
    translator = Translator(table.game)
    view = build_players_view(Projection(table.store))
    rows = [[translator(cell) for cell in row.cells] for side in view.sides for row in side.rows]
    return {row[0]: row[1:] for row in rows}, [translator(call) for call in view.calls]


@pytest.mark.parametrize("met_first", [[], ["attack Rin Pedlar total=0"]])
def test_a_secret_name_is_told_only_from_its_reveal_on(met_first):
    table = table_with(RIN, "add Pedlar kind=npc hit=9", *met_first)
    number = table.run("secret set Pedlar name=Archlich").result["action"]
    table.run("attack Archlich Rin def-total=99")
    assert "Archlich" not in everything(table)
    table.run(f"reveal {number}")
    table.run("attack Archlich Rin def-total=99")
    assert [line.split()[0] for line in told(table)[-2:]] == ["Pedlar", "Archlich"]


def test_known_as_is_the_name_from_then_on():
    table = table_with(RIN, f"{OGRE} known-as=Stranger", "attack Ogre def-total=99")
    assert "Ogre" not in everything(table)
    table.run("set Ogre known-as=none")
    table.run("attack Ogre def-total=99")
    assert [line.split()[0] for line in told(table)] == ["Stranger", "Ogre"]


@pytest.mark.parametrize(
    ("entry", "count", "names"),
    [
        ("kind=boss", 1, ["Ogre"]),
        ("kind=boss", 2, ["Ogre1", "Ogre2"]),
        ("kind=enemy", 1, ["Ogre1"]),
        ("kind=boss known-as=Shape", 1, ["Shape"]),
        ("kind=enemy known-as=Shape", 2, ["Shape1", "Shape2"]),
    ],
)
def test_a_lone_copy_of_a_boss_has_no_number_for_the_players(entry, count, names):
    table = table_with(
        RIN, f"add Ogre {entry} template", f"encounter Den Ogre:{count}", "fight encounter=Den"
    )
    assert list(screen(table)[0]) == ["Rin", *names]
    assert table.who("Ogre1").name == "Ogre1"


@pytest.mark.parametrize(
    ("game", "lines", "last"),
    [
        ("aoe", ["secret skill Rin Curse passive boost=hit:-7", "attack Rin dice=5,6"], "Ogre: 4."),
        ("aoe", ["secret set Rin adapt=777", "check Rin"], None),
        ("aoe", ["secret set Rin release=777", "lastcheck Rin dice=5"], "adds 5: tier"),
        ("aoe", ["secret set Rin max-hp=777", "heal Rin 999"], None),
        ("aoe", ["secret set Rin max-hp=777", "session next force"], None),
        ("aoe", ["secret extra Rin SAN 777", "roll 1d100<={SAN} as=Rin dice=9"], "9, success"),
        ("aoe", ["secret set Rin title=777", "add Twin from=Rin"], None),
        ("aoe", ["secret rule guard=777", "fight", "initiative totals=Rin:999", "guard Rin"], None),
        ("psychic", ["secret set Rin pk=77", "check Rin stat=pk dice=60"], "Rin rolls 60: success"),
        ("verse", ["secret set Rin stats=strength:77", "check Rin stat=strength dice=3,4"], "84"),
    ],
)
def test_a_roll_that_a_secret_value_bears_on_shrinks_to_its_total(game, lines, last):
    start = [RIN, OGRE] if game == "aoe" else ["add Rin"]
    table = table_with(*start, *lines, game=game)
    words = " ".join(told(table)) + repr(to_json(Projection(table.store).view.state.saved()))
    assert [secret for secret in ("77", "-7", "Curse") if secret in words] == []
    if last:
        assert last in told(table)[-1]


def test_a_secret_that_bears_on_nothing_changes_no_roll():
    lines = ["attack Rin dice=5,6"]
    with_secret = table_with(RIN, OGRE, "secret set Rin craft=9", *lines)
    assert told(with_secret) == told(table_with(RIN, OGRE, *lines))
    assert "2D6[5*,6*]" in told(with_secret)[0]


def test_a_masked_value_follows_what_the_players_saw_being_spent():
    table = table_with("add Al mp=9", "skill Al Glow mp=2 stat=magic", game="verse")
    number = table.run("secret set Al mp=5").result["action"]
    table.run("cast Al Glow dice=3,4")
    assert Projection(table.store).view.who("Al").sheet.mp == 7
    table.run(f"reveal {number}")
    assert Projection(table.store).view.who("Al").sheet.mp == 3


@pytest.mark.parametrize("leaves", ["session next force", "remove Ninja"])
def test_someone_hidden_stays_so_after_they_are_removed(leaves):
    table = table_with(RIN, "add Ninja kind=enemy", "fight", "set Ninja hidden", "damage Ninja 99")
    table.run(leaves)
    assert "Ninja" not in everything(table)
    assert "" not in told(table)


def test_amending_a_revealed_secret_makes_it_one_again():
    table = table_with("secret note Apple", "reveal 1", "amend 1 note Berry")
    assert told(table) == ["Note: Apple"]
    table.run("reveal 1")
    assert told(table) == ["Note: Apple", "Note: Berry"]
    table.run("amend 1 drop")
    assert told(table) == []


@pytest.mark.parametrize(
    "helper", ["add Shade kind=ally hidden", "add Shade kind=npc", "secret add Shade kind=ally"]
)
def test_help_from_outside_the_party_shrinks_the_roll(helper):
    table = table_with(RIN, OGRE, helper, "skill Shade Whisper support mod=20")
    table.run("attack Rin Ogre support=Shade:Whisper dice=5,6")
    assert told(table)[-1].startswith("Rin attacks Ogre: 31.")
    assert "Whisper" not in everything(table)


def test_a_reveal_is_told_when_it_is_made():
    table = table_with(RIN, "secret note The doctor did it", "session next force", "note Search")
    table.run("reveal 2")
    assert told(table)[-2:] == ["Note: Search", "Note: The doctor did it"]
    assert "doctor" not in export_log(table, "Saga", "text", 1, players=True)
    assert "doctor" in export_log(table, "Saga", "text", 2, players=True)


def test_ids_do_not_count_the_hidden():
    table = table_with(
        "add Shade kind=npc hidden", RIN, "add Imp kind=enemy template", OGRE, "fight"
    )
    projection = Projection(table.store)
    assert [(who.id, who.name) for who in projection.view.state.roster] == [(1, "Rin"), (2, "Ogre")]
    opened = next(projection.log()).entry.events[0]
    assert [who.id for who in opened.party + opened.foes] == [1, 2]


def test_a_palette_is_for_its_own_player():
    table = table_with(RIN, "add Mei orders=MW,AI,DI", "palette Rin 2d6+41")
    assert "2d6+41" in everything(table, Viewer(pc=1))
    assert "2d6+41" not in everything(table, Viewer(pc=2))
    assert "2d6+41" not in everything(table)


def test_players_see_a_foes_mark_and_the_statuses_that_they_gave_it():
    table = table_with(RIN, OGRE, "rule counterattack=on", "set Rin attack=3", "fight")
    table.run('skill Rin Flash for=attack gives=blind:2 text="A burst of light"')
    for line in ("initiative totals=Rin:999", "status Ogre haste", "attack Rin total=50"):
        table.run(line)
    assert screen(table)[0]["Ogre"][1:] == ["hurt", "Rin", "blind"]
    assert "Ogre now goes for Rin. Ogre has blind." in told(table)[-1]
    assert "A burst of light" in everything(table)
    assert "haste" not in everything(table)


def test_a_status_from_a_secret_skill_is_not_shown_on_the_foe():
    table = table_with(RIN, OGRE, "secret skill Rin Flash for=attack gives=blind:2")
    table.run("attack Rin total=50")
    assert table.who("Ogre").has("blind")
    assert "blind" not in everything(table)


def test_players_see_who_must_answer_an_attack_and_with_the_dice_that_they_know():
    table = table_with(RIN, OGRE, "attack Ogre Rin declare")
    (call,) = screen(table)[1]
    assert call.startswith("Rin must answer the attack of Ogre, which is 30: roll 2D6")
    table.run("secret set Rin rd=AI:9")
    assert screen(table)[1] == [call]
    table.run("defend Rin")
    assert screen(table)[1] == []


def test_an_amendment_after_a_reveal_leaves_what_the_players_read():
    table = table_with(RIN, OGRE, "secret skill Rin Curse passive boost=hit:-7", "attack Rin")
    read = told(table)
    table.run("reveal 3")
    table.run(f"amend 2 {OGRE} attack=3")
    assert told(table) == read


BOB = "add Bob orders=ESP,AI,DI"
FIGHT = ["fight", "initiative totals=Rin:999"]


def known(table, name):
    return Projection(table.store).view.who(name)


@pytest.mark.parametrize(
    "lines",
    [
        ["item Ogre Ring text=plain", "secret item Ogre Ring text=MARK", "give Ogre Ring Rin"],
        ["secret item Ogre Ring text=MARK", "give Ogre Ring Rin"],
        ["secret skill Ogre Doom text=MARK", "skill Rin Doom from=Ogre"],
        ["secret set Ogre title=MARK", "add Twin from=Ogre kind=ally"],
        [f"{BOB} template", "secret skill Bob Doom passive text=MARK", "add Twin from=Bob"],
        ["secret skill Rin Curse passive", "skill Rin Curse name=MARK"],
        [
            "add Imp kind=boss template",
            "secret set Imp name=MARK",
            "encounter Den MARK:1",
            "fight encounter=Den",
        ],
    ],
)
def test_a_secret_stays_one_when_it_is_passed_on_or_copied(lines):
    table = table_with(RIN, OGRE, *lines)
    assert "MARK" not in everything(table)
    table.run(f"reveal {3 + [line.split()[0] for line in lines].index('secret')}")
    assert "MARK" in everything(table)


def test_a_cover_name_given_in_secret_works_at_once():
    table = table_with(RIN, OGRE, "secret set Ogre known-as=Pedlar", "fight")
    assert "Ogre" not in everything(table)


@pytest.mark.parametrize("line", ["fight", "attack Rin Ogre", "scene title=Vault Rin Ogre"])
def test_a_foe_met_in_secret_is_met_by_the_reveal(line):
    table = table_with(RIN, OGRE, f"secret {line}", "damage Ogre 1")
    assert "Ogre" not in everything(table)
    table.run("reveal 3")
    assert "Ogre" in told(table)[-1]


def test_a_foe_met_in_secret_is_met_again_in_the_open():
    table = table_with(RIN, OGRE, "secret attack Rin Ogre", "fight")
    assert list(screen(table)[0]) == ["Rin", "Ogre"]


def test_a_reveal_does_not_wait_for_other_secrets():
    gift = ["secret item Rin Dagger", "give Rin Dagger Bob", "reveal 4"]
    table = table_with(RIN, BOB, "secret set Rin title=Old", *gift)
    assert [item.name for item in known(table, "Bob").sheet.items] == ["Dagger"]
    table.run("secret set Rin title=New")
    table.run("reveal 7")
    assert known(table, "Rin").sheet.title == "New"


def test_a_fight_that_ended_in_secret_is_over_once_play_goes_on():
    table = table_with(RIN, OGRE, *FIGHT, "secret damage Ogre 99", "note Hm")
    assert list(screen(table)[0]) == ["Rin", "Ogre"]
    table.run("check Rin")
    assert list(screen(table)[0]) == ["Rin"]


def test_a_secret_weapon_leaves_the_open_skill_in_view():
    skill = "skill Rin Sting order=ESP for=attack gives=poison"
    table = table_with(RIN, OGRE, skill, "secret item Rin Blade category=melee value=7", *FIGHT)
    table.run("attack Rin Ogre skill=Sting weapon=Blade total=50")
    assert screen(table)[0]["Ogre"][-1] == "poison"
    assert "Blade" not in everything(table)


def test_what_is_crafted_from_a_secret_is_on_the_sheet():
    table = table_with(RIN, "secret item Rin Soulgem rank=F")
    table.run("craft Rin Sword rank=F category=melee total=99 from=Soulgem")
    assert [item.name for item in known(table, "Rin").sheet.items] == ["Sword"]
    assert "Soulgem" not in everything(table)


def test_a_reveal_gives_hp_as_it_is_by_then():
    table = table_with(RIN, "secret damage Rin 3", "damage Rin 2", "reveal 2")
    assert told(table)[-1] == "Rin takes 3 damage. Rin has 5/10 HP."


def test_someone_who_stands_by_a_secret_maximum_has_some_hp():
    table = table_with(RIN, "secret set Rin max-hp=20 hp=20", "damage Rin 12")
    assert told(table)[-1].endswith("1/10 HP.")
    assert (known(table, "Rin").hp, known(table, "Rin").up) == (1, True)


@pytest.mark.parametrize("line", ["set Bob away", "remove Bob"])
def test_a_pc_who_is_gone_in_secret_stays_in_view(line):
    table = table_with(RIN, BOB, OGRE, f"secret {line}", *FIGHT)
    assert list(screen(table)[0]) == ["Rin", "Bob", "Ogre"]


def test_a_pc_removed_in_secret_gives_way_to_a_namesake():
    table = table_with(RIN, BOB, "secret remove Bob", BOB)
    assert [who.name for who in Projection(table.store).view.state.roster] == ["Rin", "Bob"]


def test_a_bond_with_someone_hidden_leaves_no_trace():
    start = [f"{RIN} age=25 sex=f", "add Shade kind=npc age=25 sex=m hidden"]
    bonded = table_with(*start, "romance Rin Shade total=200 def-total=200")
    assert "Shade" in str(bonded.run("show Rin").result)
    assert "Shade" not in everything(bonded)
    assert "Ties" not in everything(bonded)


def test_players_see_loot_and_no_gift_between_foes():
    table = table_with(RIN, OGRE, "add Imp kind=enemy", "item Ogre Ring count=2", "fight")
    table.run("give Ogre Ring Imp")
    assert "Ring" not in everything(table)
    table.run("give Ogre Ring Rin")
    assert "Ring" in told(table)[-1]


def test_healing_does_not_count_out_secret_damage():
    table = table_with(RIN, "secret damage Rin 3", "heal Rin 99")
    assert told(table) == told(table_with(RIN, "heal Rin 99"))


def test_an_open_edit_of_a_secret_item_leaves_it_secret():
    table = table_with(RIN, "secret item Rin Idol", "item Rin Idol count=2")
    assert "Idol" not in everything(table)


def test_a_captured_monster_is_not_called_dead():
    table = table_with("add Kai", "add Imp kind=enemy count=2", "fight", game="psychic")
    table.run("damage Imp1 99")
    assert screen(table)[0]["Imp1"][0] == "out"


def test_an_unrelated_secret_does_not_show_why_a_foe_was_added():
    table = table_with(RIN, OGRE, "fight", "secret set Rin craft=3")
    table.run("add Imp kind=enemy why=MARK")
    assert "Imp" in told(table)[-1]
    assert "MARK" not in everything(table)


@pytest.mark.parametrize(
    ("line", "told_of_it"),
    [
        ("set Rin hp=10", []),
        ("damage Rin 99", ["Rin takes 99 damage. Rin has 0/10 HP. Rin is down."]),
    ],
)
def test_a_secret_fall_is_not_told_by_what_comes_out_the_same_without_it(line, told_of_it):
    assert told(table_with(RIN, "secret set Rin state=down", line)) == told_of_it
