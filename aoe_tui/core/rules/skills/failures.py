"""The moment `failed`, at which a check can be rolled again."""

from collections.abc import Callable, Mapping
from typing import Any

from aoe_tui.core.context import ActionContext
from aoe_tui.core.events.skills import Rerolled, SkillMisfired
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import CRITICAL, FUMBLE, TOTAL
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.skill_index import Held
from aoe_tui.core.rules.amounts import Scope
from aoe_tui.core.rules.fight.blows import CannotRepeat
from aoe_tui.core.rules.skills.moments import MomentRunner

ROLL_KEYS = (TOTAL.key, CRITICAL.key, FUMBLE.key)
"""The keys that say how the dice fell at the table."""

RollAgain = Callable[[Command], bool]
"""Rolls and logs a check anew without paying for it, and returns whether it now succeeds."""


def check_failed(
    ctx: ActionContext,
    who: Character,
    kind: str,
    command: Command,
    roll_again: RollAgain | None,
    *,
    other: Character | None = None,
    log_failure: Callable[[], None] | None = None,
) -> None:
    """Fire and offer their skills that are timed for a failure. Log the failure first.

    `kind` is the check as `for=` names it. `roll_again` gets `command`, with the total that was
    typed for the new roll in the place of the old one. It is None if no new roll could help.
    If the failure is not in the log yet, `log_failure` is called before anything is fired.
    """
    if "failed" in ctx.skills:
        _Failure(ctx, who, kind, command, roll_again, other, log_failure).run()


class _Failure(MomentRunner):
    """A failed check. It is rerolled at most once, and is over if that succeeds."""

    def __init__(
        self,
        ctx: ActionContext,
        who: Character,
        kind: str,
        command: Command,
        roll_again: RollAgain | None,
        other: Character | None,
        log_failure: Callable[[], None] | None,
    ) -> None:
        super().__init__(ctx, "failed", [who], other)
        self._kind = kind
        self._command = command
        self._roll_again = roll_again
        self._log_failure = log_failure
        self._has_succeeded = False

    def allows(self, held: Held) -> bool:
        ability = held.ability
        if self._has_succeeded or (ability.for_ and self._kind not in ability.for_):
            return False
        return self._roll_again is not None or not ability.reroll

    def before_firing(self) -> None:
        if self._log_failure:
            self._log_failure()
            self._log_failure = None

    def act(self, held: Held, scope: Scope, answer: Mapping[str, Any] | None) -> None:
        super().act(held, scope, answer)
        roll_again = self._roll_again
        if not (held.ability.reroll and roll_again and held.holder.up):
            return
        self._roll_again = None
        ctx = self.ctx
        ctx.emit(Rerolled(held.holder.ref))
        typed = {key: answer[key] for key in ROLL_KEYS if answer and key in answer}
        owed_before = list(ctx.owing)
        try:
            self._has_succeeded = roll_again(self._command.without(*ROLL_KEYS).with_values(**typed))
        except CannotRepeat as refusal:
            ctx.emit(SkillMisfired(held.holder.ref, held.ability.name, refusal.message))
        if answer is None:  # Nobody was asked, so the app rolls.
            ctx.owing = owed_before
