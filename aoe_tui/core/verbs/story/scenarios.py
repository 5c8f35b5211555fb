"""`scenario`: saving one, and choosing or dropping one of the campaign's."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

import msgspec
from msgspec.structs import replace

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.story import ScenarioChosen, ScenarioDropped, ScenarioSaved
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result, not_on_form
from aoe_tui.core.grammar.value_types import TEXT, Text, ValueType, Words
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal, message
from aoe_tui.core.model.scenario import Block, Progress, Scenario
from aoe_tui.core.rules.story import current_story, scene_state
from aoe_tui.core.sheets.collections import DROP
from aoe_tui.core.text import fold, keyword
from aoe_tui.core.verbs.story.clues import TARGET_KEY

MAX_SCENARIOS = 200
NEXT = "next"


class ScenarioValue(ValueType[Scenario], frozen=True):
    """A scenario that has been read, as JSON. The log keeps this, and so never needs the file."""

    shape = "JSON"

    def read(self, text: str) -> Scenario:
        try:
            return msgspec.json.decode(text, type=Scenario)
        except msgspec.DecodeError:
            raise Refusal("scenario.not-read") from None

    def write(self, value: Scenario) -> str:
        return msgspec.json.encode(value).decode()


class _TitleOrNext(Text, frozen=True):
    """A scenario's title, or the keyword for the next scenario."""

    @property
    def words(self) -> Words:
        return {NEXT: f"keyword.{NEXT}"}


def _prefill_title(view: View, command: Command) -> Prefill | None:
    titles = view.state.library.scenario_titles
    return Prefill(choices=[Choice(title) for title in reversed(titles)]) if titles else None


def _prefill_drop(view: View, command: Command) -> Prefill | None:
    return Prefill() if TITLE in command else None


TITLE = Argument("title", TEXT, "slot", topic="scenario", prefill=_prefill_title)
FILE = Argument("file", TEXT, topic="scenario-file")
CONTENTS = Argument("contents", ScenarioValue(), prefill=not_on_form)


def scenario_verb(grammar: Callable[[], Grammar]) -> Verb:
    """Return `scenario`. To run a scenario's lines, it needs the whole grammar.

    The table reads `file=` into `contents=` before it runs.
    """
    arguments = (TITLE, FILE, CONTENTS, DROP.with_prefill(_prefill_drop))
    return Verb("scenario", arguments, partial(_scenario, grammar), expand=_unchanged)


def with_games_next(common: Verb, own: Verb) -> Verb:
    """Return `scenario` for a game that has a rule for the start of one, as `scenario next`."""

    step = replace(own.slots[0], place="key", required=False, prefill=not_on_form)

    def prefill(view: View, command: Command) -> Prefill:
        titles = _prefill_title(view, command) or Prefill()
        return Prefill(choices=[Choice(NEXT), *titles.choices])

    def run(ctx: ActionContext, command: Command) -> Result | None:
        is_alone = not (FILE in command or CONTENTS in command or command.get(DROP))
        is_next = is_alone and (step in command or keyword(command[TITLE]) == NEXT)
        verb = own if is_next else common
        assert verb.run
        return verb.run(ctx, command)

    title = replace(TITLE, value_type=_TitleOrNext(), prefill=prefill)
    arguments = [title if argument is TITLE else argument for argument in common.arguments]
    return replace(common, arguments=(*arguments, step), run=run)


def _unchanged(command: Command, read_file: Callable[[str], str]) -> Command:
    """Mark the verb as one whose line may hold a file. The table puts the real reader in."""
    return command


def _scenario(grammar: Callable[[], Grammar], ctx: ActionContext, command: Command) -> Result:
    if FILE in command:
        if ctx.hints is None:  # A form tries the command out before the file is read.
            raise Refusal("scenario.not-read")
        return {}
    if CONTENTS in command:
        return _save(ctx, grammar(), command[CONTENTS], command.get(TITLE))
    library = ctx.state.library
    if TITLE not in command and not library.scenario_titles:
        raise Refusal("line.missing", verb=command.verb, key=FILE.key)
    title = find(command[TITLE], [(title, title) for title in library.scenario_titles], "scenario")
    if command.get(DROP):
        library.drop_scenario(title)
        ctx.emit(ScenarioDropped(title))
    else:
        library.choose_scenario(title)
        ctx.emit(ScenarioChosen(title))
    return {"title": title}


def _save(ctx: ActionContext, grammar: Grammar, scenario: Scenario, replaces: str | None) -> Result:
    """Save a scenario in the place of any with its title, or of the one named, and prepare it."""
    library = ctx.state.library
    _require_fitting_clues(grammar, scenario)
    titles = {fold(title): title for title in library.scenario_titles}
    former = titles.get(fold(scenario.title))
    if replaces:
        named = find(replaces, [(title, title) for title in titles.values()], "scenario")
        if former and former != named:
            raise Refusal("name.taken", name=scenario.title)
        former = named
    if former is None and len(titles) >= MAX_SCENARIOS:
        raise Refusal("scenario.full", most=MAX_SCENARIOS)

    progress = Progress()
    if former:
        progress = _carried_over(library.progress(former), library.scenario(former), scenario)
        library.drop_scenario(former)
    library.put_scenario(scenario, progress)
    ctx.emit(ScenarioSaved(scenario.title, len(scenario.scenes), len(scenario.marks)))
    from aoe_tui.core.verbs.story.preparing import Preparation  # It would slow every start.

    Preparation(ctx, grammar, progress).run(scenario)
    library.put_progress(scenario.title, progress)
    return {"title": scenario.title, "scenes": [scene.title for scene in scenario.scenes]}


def _require_fitting_clues(grammar: Grammar, scenario: Scenario) -> None:
    """Refuse a clue with no target in a game that rolls to reach one, and the other way round."""
    has_targets = "check" in grammar and TARGET_KEY in grammar["check"].keys
    for block in scenario.blocks():
        if block.kind == "clue" and has_targets != (block.vs is not None):
            reason = message("clue.needs-target" if has_targets else "clue.rolls-under")
            raise Refusal("scenario.at-line", line=block.line, reason=reason)


def _carried_over(progress: Progress, old: Scenario, new: Scenario) -> Progress:
    """Return the progress of a scenario for its new version, in which blocks may have moved.

    A block is the same if it has the same title and text, or else the place of one that has gone.
    """

    def content(block: Block) -> tuple[object, ...]:
        return block.key.rpartition("/")[0], block.text, block.to

    unmatched = defaultdict(list)
    for block in reversed([block for block in new.blocks() if block.key]):
        unmatched[content(block)].append(block.key)
    moved = {}
    for block in old.blocks():
        if block.key and (same := unmatched[content(block)]):
            moved[block.key] = same.pop()
    taken = set(moved.values())
    given = {}
    for key, receivers in progress.given.items():
        if key in moved or key not in taken:
            given[moved.get(key, key)] = receivers
    progress.given = given
    return progress


def show_scenario(ctx: ActionContext) -> Result:
    """Describe the scenario that is being played."""
    story = current_story(ctx)
    open_scene = ctx.state.scene.title if ctx.state.scene else None
    others = ctx.state.library.scenario_titles[:-1]
    if story is None:
        ctx.answer("scenario.none")
        return {"title": None, "scenes": [], "played": [], "unshared": [], "scene": open_scene}
    scenario, progress = story
    played = [scene.title for scene in scenario.scenes if progress.has_played(scene)]
    ctx.answer(
        "scenario.shown", title=scenario.title, played=len(played), count=len(scenario.scenes)
    )
    for scene in scenario.scenes:
        ctx.answer("scenario.scene-row", title=scene.title, state=scene_state(ctx, story, scene))
    if unshared := story.unshared():
        ctx.answer("scenario.unshared", titles=unshared)
    ctx.answers += ctx.game.scenario_notes(ctx, len(story.scenario.clues))
    if others:
        ctx.answer("scenario.others", titles=others)
    return {
        "title": scenario.title,
        "scenes": [scene.title for scene in scenario.scenes],
        "played": played,
        "skipped": [scene.title for scene in scenario.scenes if progress.has_skipped(scene)],
        "unshared": unshared,
        "scene": open_scene,
        "others": others,
    }
