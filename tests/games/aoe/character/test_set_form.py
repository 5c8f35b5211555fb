"""What the form of `set` shows of an Act of Everything sheet."""

from aoe_tui.forms.model import FormModel
from aoe_tui.i18n.translator import Translator
from tests.support.tables import said, table_with


def set_form(table, name):
    return FormModel(table, table.grammar["set"], {"who": (name,)})


def field_of(form, key, part=""):
    return next(field for field in form.fields if field.id == (key, part))


def hints_of(form):
    return [Translator(form.table.game)(hint.message) for hint in form.preview.hints]


def test_it_shows_the_rd_that_are_left_to_allot():
    table = table_with("add Rin orders=ESP,AI,DI rd=ESP:10,AI:4,DI:3")
    form = set_form(table, "Rin")
    assert hints_of(form) == ["Rin: 17 of 17 RD allotted, 0 left."]
    form.put(field_of(form, "rd", "ESP"), "6")
    assert hints_of(form) == ["Rin: 13 of 17 RD allotted, 4 left."]
    form.put(field_of(form, "rd", "ESP"), "30")
    assert hints_of(form) == ["Rin: 37 RD allotted, 20 more than the 17 that they have."]


def test_sharing_the_same_rd_anew_changes_no_total():
    table = table_with("add Rin orders=ESP,AI,DI rd=ESP:10,AI:4,DI:3")
    assert "in all" not in said(table, "set Rin rd=ESP:4,AI:10")


def test_type_and_converges_follow_the_kind_on_the_form():
    table = table_with("add Aya kind=npc")
    form = set_form(table, "Aya")
    form.toggle_more()
    form.put(field_of(form, "kind"), "boss")
    assert Translator(table.game)(field_of(form, "type").prefill.note) == "if none: E"
    assert field_of(form, "converges").text == "yes"
    assert table.format_command(form.command) == "set Aya kind=boss"
