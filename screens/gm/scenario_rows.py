"""How each part of a scenario looks in the outline, and what Enter does with it."""

from rich.text import Text

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Displayable, Message, label, message
from aoe_tui.core.rules.story import scene_state
from aoe_tui.i18n.translator import Translator
from screens.gm.scenario_outline import Outline, Part
from screens.gm.scenario_text import audience_label
from widgets import styles


def part_title(part: Part) -> Displayable:
    """Return what a part is called. A passage has only its number."""
    if part.kind in ("overview", "end", "aloud"):
        return Message(f"part.{part.kind}", {"number": part.number})
    return part.title


def part_cell(translator: Translator, view: View, outline: Outline, part: Part, width: int) -> Text:
    """Return a part's row: its title or a passage's first words, and how it stands."""
    title = translator(part_title(part))
    if part.kind == "aloud":
        title = "| " + " ".join(part.title[:width].split())
    is_open = part.kind == "scene" and part.chapter is outline.open_scene
    state = Text(translator(_state(view, outline, part)), styles.GOOD if is_open else styles.QUIET)
    state.truncate(width // 2, overflow="ellipsis")
    name = Text(title if part.is_heading else f"  {title}")
    if is_open or part.is_finished:
        name.stylize(styles.STRONG if is_open else styles.QUIET)
    return styles.at_both_ends(name, state, width)


def _state(view: View, outline: Outline, part: Part) -> Displayable:
    if part.kind == "scene":
        state = scene_state(view, outline.story, part.chapter)
        return "" if state == "ahead" else label("scene-state", state)
    if part.is_heading:
        return ""
    if part.kind == "clue" or (part.progress and not part.is_finished):
        return f"{part.progress}/{len(part.blocks)}"
    if part.is_finished:
        return label("part-done", part.kind)
    if any(block.is_private for block in part.blocks):
        names = list(dict.fromkeys(name for block in part.blocks for name in block.to))
        return message("part-state.for", names=names or ["?"])
    return label("part-state", part.kind)


def part_command(view: View, outline: Outline, part: Part) -> Command | None:
    """Return the command that plays a part, or None if there is none to give just now."""
    is_in_open_scene = part.chapter is outline.open_scene
    if part.kind == "scene":
        return None if is_in_open_scene else Command("scene", {"title": part.title})
    if part.is_heading or part.is_finished:
        return None
    if part.kind == "aloud":
        return Command("read", {"passage": part.number}) if is_in_open_scene else None
    if part.kind == "clue":
        return clue_check(view, part)
    if part.kind != "encounter":
        return Command("share", {"title": part.title})
    if view.state.running:
        return Command("join", {"names": (part.title,)})
    return Command("fight", {"encounter": part.title})


def clue_check(view: View, clue: Part) -> Command:
    """Return the check for a clue, by those of the party who are up and in the scene."""
    party = view.state.standing("party")
    scene = view.state.scene
    rollers = [who for who in party if scene and who.id in scene.members] or party
    if not rollers:
        return Command("check", {"clue": clue.title})
    return Command("check", {"who": tuple(who.name for who in rollers), "clue": clue.title})


def enter_hint(view: View, outline: Outline, part: Part) -> Message:
    """Say what Enter does with a part, and for whom."""
    command = part_command(view, outline, part)
    if command is None:
        if part.kind == "aloud" and not part.is_finished:
            return message("enter.to-scene")
        return message("enter.recap" if part.kind == "end" else "enter.onward")
    if command.verb == "share":
        waiting = [block for block in part.blocks if not outline.story.is_given(block)]
        audiences = [audience_label(view, block) for block in waiting]
        if message("audience.unnamed") in audiences:
            return message("enter.ask")
        return message(f"enter.{part.kind}", to=audiences)
    if command.verb == "scene" and outline.story.progress.has_played(part.chapter):
        return message("enter.scene-again")
    return label("enter", command.verb)
