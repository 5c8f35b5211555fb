"""The `oppose` verb: an opposed check between two or more (3-2)."""

from collections.abc import Sequence
from functools import partial

from aoe_tui.api import (
    DEFENDER,
    DEFENDER_DICE,
    DICE,
    EVEN,
    RIVALS,
    SUCCESS_ODDS,
    TOTAL,
    WHO,
    ActionContext,
    Command,
    Refusal,
    Result,
    RollOutcome,
    SeatRule,
    Term,
    Verb,
    View,
    actor_of,
    announce_winner,
    clashes,
    contestants,
    one_rival,
    resource_pools,
    rivals_command,
    second_chances,
)
from aoe_tui.games.verse.arguments import (
    HERO_POINTS,
    MECH,
    SKILL,
    STAT,
    RollerArguments,
    starting_on,
)
from aoe_tui.games.verse.board import Entrant, keep_contest
from aoe_tui.games.verse.events import (
    CheckMade,
    ContestFumbled,
    ContestTied,
    HeroPointsCounted,
    RollFumbled,
    TieBroken,
)
from aoe_tui.games.verse.rolls import check_terms, pay_for_skills, roll_check
from aoe_tui.games.verse.sheet import MECH_STATS, PERSONAL_STATS, Hero, Sheet, Stat

_HERO_POINT_RANK = 10**7
"""More than any total, so that a fumble or a hero point outweighs the dice."""


def _rank(entrant: Entrant, outcome: RollOutcome) -> int:
    """Return a number that orders the entrants of an opposed check.

    The first hero point lifts a fumble, and after that whoever spent more wins. Then the higher
    total wins.
    """
    hero_points = entrant.spent
    if outcome.fumble:
        hero_points -= 1
    return hero_points * _HERO_POINT_RANK + outcome.total


def find_leaders(
    ctx: ActionContext[Sheet], entrants: list[Entrant], watching: Sequence[Hero] = ()
) -> list[Entrant]:
    """Return the entrants who rank highest, or none if all have fumbled.

    The passive side wins a tie. Whatever outweighs the totals is logged. `watching` are the rest
    of the contest, whose rerolls may yet have to meet these rolls.
    """
    all_fumbled = True
    for entrant in entrants:
        who = ctx.state.characters[entrant.who]
        fumbled = ctx.resolver.judge(entrant.roll, lambda outcome: outcome.fumble)
        if fumbled:
            ctx.emit(RollFumbled(who.ref))
        if entrant.spent:
            ctx.emit(HeroPointsCounted(who.ref, entrant.spent))
        if entrant.spent or not fumbled:
            all_fumbled = False
    if all_fumbled:
        return []
    people = [ctx.state.characters[entrant.who] for entrant in entrants]
    rolls = [(entrant.roll, partial(_rank, entrant)) for entrant in entrants]
    top = second_chances.top_rolls(ctx, people + list(watching), rolls)
    leaders = [entrants[index] for index in top]
    passive_leaders = [leader for leader in leaders if leader.passive]
    if passive_leaders and len(passive_leaders) < len(leaders):
        ctx.emit(TieBroken())
        return passive_leaders
    return leaders


def settle_contest(
    ctx: ActionContext[Sheet], entrants: list[Entrant], leaders: list[Entrant]
) -> Result:
    """Announce how an opposed check ended. It has a winner only if one entrant leads alone."""
    characters = ctx.state.characters
    people = [characters[entrant.who] for entrant in entrants]
    if not leaders:
        ctx.emit(ContestFumbled())
    winner = characters[leaders[0].who] if len(leaders) == 1 else None
    return announce_winner(ctx, people, winner)


class _Contest:
    """An opposed check. Those who tie for the lead roll again, unless all typed their totals."""

    def __init__(self, ctx: ActionContext[Sheet], command: Command) -> None:
        """Pay for everyone's skills and hero points, roll for them, and find the leaders."""
        self._ctx = ctx
        self.people = contestants(ctx, command)
        self._actor, *self._rivals = self.people
        self._is_even = command.get(EVEN, False)
        rival_command = rivals_command(command, STAT, SKILL)
        if STAT not in command and SKILL not in command:
            raise Refusal("line.missing", verb=command.verb, key=STAT.key)

        # These three are keyed by character id.
        self._commands = {who.id: rival_command for who in self._rivals} | {self._actor.id: command}
        self._terms = {who.id: self._terms_of(who) for who in self.people}
        self.entrants: dict[int, Entrant] = {}

        for who in self.people:
            pay_for_skills(ctx, who, self._terms[who.id], self._others_of(who))
            resource_pools.spend(ctx, who, "hep", self.command_of(who).get(HERO_POINTS, 0))
        self._roll_for(self._actor)
        with ctx.resolver.using_faces(rival_command.get(DICE)):
            for rival in self._rivals:
                self._roll_for(rival)
        self.leaders = self._leaders_among(self.people)

    def command_of(self, who: Hero) -> Command:
        """Return their side's part of the command."""
        return self._commands[who.id]

    def could_lead(self, who: Hero) -> bool:
        """Return whether the dice can still decide, as no leader has more hero points on them."""
        for leader in self.leaders:
            entrant = self.entrants[leader.id]
            fumbled = self._ctx.resolver.judge(entrant.roll, lambda outcome: outcome.fumble)
            points = entrant.spent - 1 if fumbled else entrant.spent
            if points > self.entrants[who.id].spent:
                return False
        return True

    def roll_again(self, who: Hero, command: Command) -> bool:
        """Roll for them anew against the leaders' rolls, and return whether they now lead."""
        self._commands[who.id] = command
        with second_chances.repeating():
            self._terms[who.id] = self._terms_of(who)
        self._roll_for(who)
        in_the_running = [other for other in self.people if other is who or other in self.leaders]
        self.leaders = self._leaders_among(in_the_running)
        return who in self.leaders

    def _others_of(self, who: Hero) -> list[Hero]:
        return self._rivals if who is self._actor else [self._actor]

    def _terms_of(self, who: Hero) -> tuple[Term, ...]:
        return check_terms(self._ctx, who, self.command_of(who), self._others_of(who)[0])

    def _roll_for(self, who: Hero) -> None:
        command = self.command_of(who)
        roll = roll_check(self._ctx, who, self._terms[who.id], command)
        self._ctx.emit(CheckMade(who.ref, roll))
        passive = who is not self._actor and not self._is_even
        self.entrants[who.id] = Entrant(who.id, roll, passive, command.get(HERO_POINTS, 0))

    def _leaders_among(self, people: list[Hero]) -> list[Hero]:
        ctx = self._ctx
        while True:
            top = find_leaders(ctx, [self.entrants[who.id] for who in people], self.people)
            people = [ctx.state.characters[entrant.who] for entrant in top]
            if len(people) < 2 or all(TOTAL in self.command_of(who) for who in people):
                return people
            ctx.emit(ContestTied())
            for who in people:
                self._roll_for(who)


def run_oppose(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Roll an opposed check, let its losers' skills answer, and keep it for hero points."""
    contest = _Contest(ctx, command)
    second_chances.fail_losers(ctx, contest)
    entrants = list(contest.entrants.values())
    keep_contest(ctx, entrants)
    return settle_contest(ctx, entrants, [contest.entrants[who.id] for who in contest.leaders])


def _first_rival(view: View[Sheet], command: Command) -> Hero:
    return view.find_group(command[RIVALS])[0]


def _same_stat(view: View[Sheet], command: Command) -> Stat | None:
    """Return the actor's stat if the rivals have one like it, or else their best."""
    stat = command.get(STAT)
    stats = MECH_STATS if command.part(DEFENDER).get(MECH) else PERSONAL_STATS
    return stat if stat in stats else _RIVAL_ARGUMENTS.best_stat(view, command)


def _shared_skills(view: View[Sheet], command: Command) -> tuple[str, ...]:
    """Return those of the actor's skills that the first rival has too, at no cost."""
    rival = _first_rival(view, command)
    free = clashes.free_skills(view, rival, rival.sheet.skills, actor_of(view, command))
    return tuple(skill.name for skill in free if skill.name in command.get(SKILL, ()))


def _against_unskilled(command: Command) -> Command:
    """Return a seat's command to try out, in which the rival rolls on a stat that all have."""
    return command.with_values(**{DEFENDER + STAT.key: "agility", DEFENDER + SKILL.key: ()})


def _with_usual_answer(view: View[Sheet], command: Command) -> Command:
    """Return a seat's command with the rival's side as the GM's form has it, which is free."""
    values: dict[str, object] = {DEFENDER + SKILL.key: _shared_skills(view, command)}
    if stat := _same_stat(view, command):
        values[DEFENDER + STAT.key] = stat
    return command.with_values(**values)


_ACTOR_ARGUMENTS = RollerArguments(actor_of)
_RIVAL_ARGUMENTS = RollerArguments(_first_rival, DEFENDER)

OPPOSE = Verb(
    "oppose",
    (
        WHO,
        RIVALS,
        EVEN,
        *starting_on(_ACTOR_ARGUMENTS.for_check(), {"stat": _ACTOR_ARGUMENTS.best_stat}),
        _ACTOR_ARGUMENTS.hero_points(),
        *starting_on(
            _RIVAL_ARGUMENTS.for_check(), {"def-stat": _same_stat, "def-skill": _shared_skills}
        ),
        _RIVAL_ARGUMENTS.hero_points(),
        DEFENDER_DICE,
    ),
    run_oppose,
    rolls=True,
    odds_measure=SUCCESS_ODDS,
    usual=("stat", "skill", "def-stat", "def-skill", "hero", "total", "mod"),
    seat=SeatRule(
        restrict=one_rival,
        trial=_against_unskilled,
        complete=_with_usual_answer,
        odds="curve",
        guess="def-total",
    ),
)
