"""What a player is asked: to answer an offer or an attack, to take their turn, or to close."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aoe_tui.core.context import trial_context
from aoe_tui.core.execute import load_state
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.messages import Displayable, Message, message
from aoe_tui.core.model.offer import Offer
from aoe_tui.core.rules.attacks.closing import awaited_defenders
from aoe_tui.core.rules.fight import actions
from aoe_tui.core.rules.fight.targets import TARGETS, likely_target, opponents
from aoe_tui.core.rules.skills.sentences import describe_with_text
from aoe_tui.core.verbs.offers import DECLINE, offered_ability, react_to
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.core.verbs.use import WHAT
from aoe_tui.forms.fields import YES
from aoe_tui.forms.model import FormModel
from aoe_tui.players.seat.forms import seat_form
from aoe_tui.players.seat.known_table import KnownTable, is_allowed
from aoe_tui.session.previews import Preview

_MAX_TARGETS = 6
"""How many opponents get an answer of their own. The others are on the attack's form."""

_OTHER_MOVES = ("use", "cast", "guard", "pass", "flee")
_SENT_AT_ONCE = ("guard", "pass")


class Answer(NamedTuple):
    """One thing that a player can do about a question."""

    label: Displayable
    command: Command
    note: Displayable = ""
    needs_form: bool = False
    """Whether it opens its verb's form on the command's values, rather than being sent as it is."""
    warnings: Sequence[Message] = ()
    """Why it will do less than the player may expect."""


class Prompt(NamedTuple):
    """A question for a player, with its likeliest answer first."""

    question: Message
    answers: Sequence[Answer]


def prompts_for(table: KnownTable) -> list[Prompt]:
    """Return what the seat's player is asked just now."""
    state = table.state
    if state.pending:
        offers = [offer for offer in state.pending.offers if offer.holder == table.pc.id]
        return [_offer_prompt(table, offers)] if offers else []
    if state.attack:
        return [_defence_prompt(table)] if table.pc in awaited_defenders(table) else []
    if state.running is None:
        return list(_closing_prompts(table))
    if not state.is_standing(table.pc):
        return []
    if state.running.phase == "prep":
        return list(_preparation_prompts(table))
    return list(_turn_prompts(table))


def _answer(label: Displayable, command: Command, preview: Preview, note: Displayable) -> Answer:
    """Return an answer that is sent as it is, unless it lacks something such as their dice."""
    warnings = [hint.message for hint in preview.hints if hint.warns]
    return Answer(label, command, note, preview.refusal is not None, warnings)


def _form_answer(table: KnownTable, verb: str) -> Answer:
    return Answer(table.grammar[verb].label, Command(verb), needs_form=True)


def _offer_prompt(table: KnownTable, offers: list[Offer]) -> Prompt:
    answers = []
    for offer in offers:
        label = message("seat.take", name=offer.name)
        note = describe_with_text(table, offered_ability(table, offer))
        command = react_to(table, offer)
        answers.append(_answer(label, command, table.preview(command), note))
    answers.append(Answer(DECLINE.label, Command(DECLINE.name)))
    first = offers[0]
    if first.about not in (None, table.pc.id):
        assert first.about
        about = table.state.characters[first.about]
        return Prompt(message("seat.ask-offer-for", when=first.moment, who=about), answers)
    return Prompt(message("seat.ask-offer", when=first.moment), answers)


def defence_question(table: KnownTable) -> Message:
    """Say who makes the open attack, and with what total."""
    assert table.state.attack
    strike = table.state.attack.strike
    by = table.state.characters[strike.by]
    return message("seat.ask-defence", by=by, total=strike.roll.total)


def _defence_prompt(table: KnownTable) -> Prompt:
    form = seat_form(table, "defend", {})
    preview = table.preview(form.command)
    answers = [_answer(form.verb.label, form.command, preview, _skills_in(form))]
    if not answers[0].needs_form and (form.fields or form.can_expand):
        answers.append(Answer(message("seat.other-way"), Command("defend"), needs_form=True))
    return Prompt(defence_question(table), answers)


def _preparation_prompts(table: KnownTable) -> Iterator[Prompt]:
    usable = {verb.name for verb in table.usable_verbs()}
    if "use" in usable and _can_start(table, "use"):
        answers = [*_uses(table), _form_answer(table, "use")]
        yield Prompt(message("seat.ask-preparation"), answers)
    if "initiative" in usable:
        ctx = trial_context(table.game, load_state(table.game, table.store.head.state))
        check = table.game.initiative(ctx, ctx.state.characters[table.pc.id], None)
        if check.pools:
            question = message("seat.ask-initiative", dice=check.notation)
            yield Prompt(question, [_form_answer(table, "initiative")])


def _uses(table: KnownTable) -> Iterator[Answer]:
    """Yield the skill or item that the form of `use` would start on, if it has a likely one."""
    form = seat_form(table, "use", {})
    for field in form.fields:
        if field.argument.key != WHAT.key or not field.chosen:
            continue
        preview = table.preview(form.command)
        if is_allowed(preview):
            label = message("seat.take", name=field.text)
            yield _answer(label, form.command, preview, field.detail or field.chosen.note)


def _turn_prompts(table: KnownTable) -> Iterator[Prompt]:
    slot = actions.slot_of(table, table.pc)
    if slot is None:
        return
    usable = {verb.name for verb in table.usable_verbs()}
    main_verb = table.game.main_verb
    answers = []
    if main_verb in usable:
        answers = list(_attacks(table, main_verb))
        answers.append(Answer(message("seat.other-attack"), Command(main_verb), needs_form=True))
    for verb in _OTHER_MOVES:
        if verb not in usable or not _can_start(table, verb):
            continue
        if verb in _SENT_AT_ONCE:
            answers.append(Answer(table.grammar[verb].label, Command(verb)))
        else:
            answers.append(_form_answer(table, verb))
    yield Prompt(message(f"seat.ask-{slot.source}"), answers)


def _attacks(table: KnownTable, verb: str) -> Iterator[Answer]:
    """Yield the attack that its form would start on for each opponent, the likeliest first."""
    likely = likely_target(table, table.pc)
    targets = sorted(opponents(table, table.pc), key=lambda who: who is not likely)
    for target in targets[:_MAX_TARGETS]:
        form = seat_form(table, verb, {TARGETS.key: (target.name,)})
        preview = table.preview(form.command)
        if is_allowed(preview):
            label = message("seat.attack", who=target)
            yield _answer(label, form.command, preview, _skills_in(form))


def _skills_in(form: FormModel) -> Displayable:
    """Name what a form has ticked, or has chosen as its skill."""
    names = []
    for field in form.fields:
        if field.part and field.text == YES:
            names.append(field.part.text)
        elif field.argument.key == "skill" and field.chosen and field.text:
            names.append(field.text)
    return message("list.plain", items=names) if names else ""


def _can_start(table: KnownTable, verb: str) -> bool:
    """Return whether a verb's form has anything that the rules allow just now."""
    form = seat_form(table, verb, {})
    if form.input_error:
        return all(field.choices for field in form.fields if field.argument.required)
    return is_allowed(table.preview(form.command))


def _closing_prompts(table: KnownTable) -> Iterator[Prompt]:
    usable = {verb.name for verb in table.usable_verbs()}
    for row in table.game.panels.session_end(table).steps.rows:
        if row.cells[0] == table.pc.name and row.command and row.command.verb in usable:
            label = table.grammar[row.command.verb].label
            answer = _answer(label, row.command, table.preview(row.command), row.note)
            yield Prompt(message("seat.ask-closing"), [answer])


def calls_for(table: KnownTable) -> list[Message]:
    """Say so if the PC's next step at the end of the session is one that the GM takes."""
    if table.state.running:
        return []
    for row in table.game.panels.session_end(table).steps.rows:
        step = row.command
        if step and step.values.get(WHO.key) == table.pc.name and step.verb not in table.grammar:
            return [message("seat.gms-step", step=grammar_of(table.game)[step.verb].label)]
    return []
