"""What the form of a check shows."""

from aoe_tui.forms.model import FormModel
from tests.support.tables import table_with


def check_form(table, **given):
    return FormModel(table, table.grammar["check"], given)


def field_ids(form):
    return [field.id for field in form.fields]


def test_a_group_has_a_total_for_each_roller():
    table = table_with("add Sae orders=SF,AI,DI", "add Rin orders=ESP,AI,DI rolls=table")
    form = check_form(table, who=("party",), vs=55)
    totals = [field for field in form.fields if field.argument.key == "totals"]
    assert [field.part.text for field in totals] == ["Rin", "Sae"]
    assert ("total", "") not in field_ids(form)
    form.put(totals[0], "70")
    assert table.format_command(form.command) == "check party vs=55 totals=Rin:70"
    assert form.preview.refusal is None


def test_a_lone_roller_has_one_total():
    form = check_form(table_with("add Rin orders=ESP,AI,DI"), who=("Rin",))
    form.toggle_more()
    assert [key for key, _ in field_ids(form) if key.startswith("total")] == ["total"]


def test_the_odds_of_a_group_use_each_typed_total():
    table = table_with("add Rin orders=ESP,AI,DI", "add Mei orders=MW,AI,DI")
    result = table.run("odds check party vs=55 totals=Rin:70,Mei:40").result
    assert [part["chance"] for part in result["targets"]] == [1, 0]


def test_a_grand_convergence_alone_offers_the_kuze_drive():
    table = table_with("add Rin orders=ESP,AI,DI rd=ESP:100")
    assert ("kuze", "") not in field_ids(check_form(table, who=("Rin",)))
    assert ("kuze", "") in field_ids(check_form(table, who=("Rin",), grand=True))
