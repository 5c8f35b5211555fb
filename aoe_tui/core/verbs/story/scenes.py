"""`scene`: opening a scene, prepared or not, and closing or skipping one."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.story import (
    SceneCast,
    SceneClosed,
    SceneOpened,
    SceneSkipped,
    UntitledSceneOpened,
)
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result
from aoe_tui.core.grammar.common import name_choices
from aoe_tui.core.grammar.list_types import ListOf
from aoe_tui.core.grammar.value_types import FLAG, TEXT, NameOr
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character, refs
from aoe_tui.core.model.scenario import Chapter, Scene
from aoe_tui.core.rules.health import require_alive, require_attending
from aoe_tui.core.rules.story import Story, current_story, read_aloud, require_story
from aoe_tui.core.text import fold

NEXT = "next"
"""Stands for the next prepared scene, unless it is someone's whole name or alias."""


def _default_cast(view: View) -> list[Character]:
    """Return who is in a scene if the GM names nobody: the living party members who attend."""
    return [who for who in view.state.roster if who.side == "party" and not (who.gone or who.away)]


def _prefill_cast(view: View, command: Command) -> Prefill | None:
    """Tick the default cast, and list the living NPCs and bosses after them."""
    if command.get(SKIP):
        return None
    cast = _default_cast(view)
    others = [who for who in view.state.roster if who.kind in ("npc", "boss") and not who.gone]
    return Prefill(tuple(who.name for who in cast), name_choices(cast + others), ticks=True)


def _prefill_title(view: View, command: Command) -> Prefill:
    """List the prepared scenes that are ahead."""
    story = current_story(view)
    scenes = story.scenario.scenes if story else ()
    ahead = [scene for scene in scenes if story and not story.progress.has_played(scene)]
    return Prefill(choices=[Choice(scene.title) for scene in ahead], focused=True)


def _prefill_close(view: View, command: Command) -> Prefill | None:
    return Prefill() if view.state.scene else None


def _prefill_skip(view: View, command: Command) -> Prefill | None:
    return Prefill() if view.state.library.scenario_titles else None


TITLE = Argument("title", TEXT, topic="scene-title", prefill=_prefill_title)
CAST = Argument(
    "members", ListOf(NameOr(("party", "foes", NEXT))), "slots", topic="cast", prefill=_prefill_cast
)
CLOSE = Argument("close", FLAG, prefill=_prefill_close)
SKIP = Argument("skip", FLAG, prefill=_prefill_skip)


def require_scene(view: View) -> Scene:
    """Return the open scene, and refuse if there is none."""
    if view.state.scene is None:
        raise Refusal("scene.none")
    return view.state.scene


def change_scene(ctx: ActionContext, command: Command, *, sealed: bool = False) -> Result:
    """Open, close or skip a scene, as a `scene` command says."""
    if command.get(CLOSE) and command.get(SKIP):
        raise Refusal("scene.close-or-skip")
    if command.get(CLOSE):
        require_scene(ctx)
        ctx.state.scene = None
        ctx.emit(SceneClosed())
        ctx.game.scene_changed(ctx, [])
        return {"scene": None}
    names = command.get(CAST, ())
    cast_names = [name for name in names if fold(name) != NEXT or ctx.called(name)]
    wants_next = len(cast_names) < len(names)
    if wants_next and TITLE in command:
        raise Refusal("scene.next-or-title")
    if command.get(SKIP):
        if cast_names:
            raise Refusal("scene.skip-by-title")
        return _skip(ctx, command.get(TITLE))
    title = _next_scene(require_story(ctx)).title if wants_next else command.get(TITLE, "")
    cast = ctx.find_group(cast_names) if cast_names else _default_cast(ctx)
    return _open(ctx, title, cast, sealed=sealed)


def _next_scene(story: Story) -> Chapter:
    if scene := story.next_scene():
        return scene
    raise Refusal("scene.no-next", title=story.scenario.title)


def _skip(ctx: ActionContext, title: str | None) -> Result:
    """Leave out a prepared scene, or else the next. It can still be opened by its title."""
    story = require_story(ctx)
    if title is None:
        scene = _next_scene(story)
    else:
        scene = find(title, [(scene.title, scene) for scene in story.scenario.scenes], "scene")
    if story.progress.has_played(scene):
        raise Refusal("scene.played", title=scene.title)
    if not story.progress.has_skipped(scene):
        story.progress.skipped.append(scene.title)
    story.save(ctx)
    ctx.emit(SceneSkipped(scene.title))
    return {"skipped": scene.title}


def _open(ctx: ActionContext, title: str, cast: list[Character], *, sealed: bool) -> Result:
    """Open a scene. A prepared one counts as played, and its opening is read the first time."""
    for who in cast:
        require_alive(who)
        require_attending(who)
    story = current_story(ctx)
    chapter = story.scenario.scene_called(title) if story else None
    scene = Scene([who.id for who in cast], chapter.title if chapter else title, sealed)
    ctx.state.scene = scene
    ctx.meet(*cast)
    ctx.emit(SceneOpened(title=scene.title) if scene.title else UntitledSceneOpened())
    if cast:
        ctx.emit(SceneCast(people=refs(cast)))
    ctx.game.scene_changed(ctx, cast)
    if story and chapter:
        _play(ctx, story, chapter)
    return {"scene": scene.title}


def _play(ctx: ActionContext, story: Story, chapter: Chapter) -> None:
    progress = story.progress
    is_first_time = not progress.has_played(chapter)
    progress.played = [title for title in progress.played if fold(title) != fold(chapter.title)]
    progress.played.append(chapter.title)
    progress.skipped = [title for title in progress.skipped if fold(title) != fold(chapter.title)]
    for block in chapter.blocks:
        if block.kind == "opening" and is_first_time:
            read_aloud(ctx, story, block)
    story.save(ctx)


SCENE = Verb("scene", (TITLE, CLOSE, SKIP, CAST), change_scene)
