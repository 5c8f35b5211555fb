"""The templates, and the words that they are filled with."""

from collections.abc import Callable, Mapping
from functools import partial
from urllib.parse import urlencode

import msgspec
from markupsafe import Markup

from aoe_tui.core.catalogues import Language
from aoe_tui.core.game import Game
from aoe_tui.core.messages import message
from aoe_tui.core.model.who import Who
from aoe_tui.i18n.translator import Translator
from aoe_tui.layout.columns import verdict_text
from aoe_tui.logs.html.spans import Painter
from aoe_tui.logs.html.templating import templates_in

_HUE_COUNT = 8
"""The style sheet has the classes `h0` to `h7`."""

_KEPT_DRAWINGS = 40

_TEMPLATES = templates_in("aoe_tui.web.pages")


class _NamePainter(Painter):
    """Colours a name by the id that the seat knows, so that it stays as the log moves on."""

    def hue(self, who: Who) -> int:
        return who.id % _HUE_COUNT


class Canvas:
    """Fills in templates, in one language and one game's terms. All text is escaped."""

    def __init__(self, game: Game, language: Language) -> None:
        self.language = language
        self.translator = Translator(game, language, brief=True)
        self._painter = _NamePainter(self.translator)
        self._kept: dict[tuple[str, bytes], Markup] = {}
        """Earlier drawings, least recently used first."""

    def link(self, **query: object) -> str:
        """Return the address of another of the seat's pages. It is relative, so it has no token."""
        return "?" + urlencode({"lang": self.language, **query})

    def draw(self, template: str, **values: object) -> Markup:
        """Return a template's HTML."""
        html = _TEMPLATES.get_template(f"{template}.html").render(
            values,
            language=self.language,
            words=self.translator,
            text=self.translator.text,
            message=message,
            verdict_text=partial(verdict_text, self.translator),
            painter=self._painter,
            link=self.link,
        )
        return Markup(html)

    def draw_again(
        self, template: str, source: object, values: Callable[[], Mapping[str, object]]
    ) -> Markup:
        """Draw what seldom changes, or reuse its HTML. `values` must follow from `source` alone."""
        key = (template, msgspec.json.encode(source))
        html = self._kept.pop(key, None) or self.draw(template, **values())
        self._kept[key] = html
        if len(self._kept) > _KEPT_DRAWINGS:
            del self._kept[next(iter(self._kept))]
        return html
