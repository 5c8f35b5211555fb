"""Several lines, such as those pasted at the prompt, as one action."""

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.parse import is_blank
from aoe_tui.core.messages import Refusal
from aoe_tui.core.verbs.offers import offer_names
from aoe_tui.session.table import Reply, Table
from aoe_tui.session.user_files import expanded


def run_as_one_action(table: Table, text: str) -> Reply:
    """Carry out and save all the lines of a text, or none.

    They are first tried one by one with the same dice, so that a refusal can name its line. Only
    the last may stop at an offer, since what follows would depend on the answer.
    """
    trial = table.trial_copy()
    commands: list[Command] = []
    secret_lines = []
    last_line = 0
    for number, line in enumerate(text.split("\n"), 1):
        if is_blank(line):
            continue
        if commands and trial.state.pending and not table.state.pending:
            raise Refusal("batch.stops", line=last_line, offers=offer_names(trial))
        last_line = number
        try:
            command = _read_action(trial, line)
            trial.do_all([command])
        except Refusal as refusal:
            raise Refusal("cli.refused", line=number, reason=refusal.message) from None
        commands.append(command)
        if trial.store.entry(trial.store.head.count).secret:
            secret_lines.append(number)
    if not commands:
        raise Refusal("batch.empty")
    if 0 < len(secret_lines) < len(commands):
        raise Refusal("batch.partly-secret", line=secret_lines[0])
    return table.do_all(commands)


def _read_action(table: Table, line: str) -> Command:
    """Parse a line. Refuse a query, an answer, one that works on the log, and the session's end."""
    command = table.read(line)
    verb = table.grammar[command.verb]
    if verb.query or verb.run is None or verb.name == "session":
        raise Refusal("batch.alone", verb=verb.name)
    return expanded(table.grammar, command)
