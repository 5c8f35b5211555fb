"""What help can find, and what it says of each topic: a key, a verb or a rule."""

from collections.abc import Sequence

from rich.text import Text

from aoe_tui.core.catalogues import LANGUAGES
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Message, Refusal
from aoe_tui.core.text import fold
from aoe_tui.forms.ranking import rank
from aoe_tui.forms.reference import own_arguments, usage
from aoe_tui.forms.rulebook import Rule, rules_of
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Table
from screens.keys import Key
from widgets import styles
from widgets.grid import Item, Section

Topic = Key | Rule


class Topics:
    """The topics of help on one screen, at one moment of play."""

    def __init__(self, translator: Translator, table: Table, screen_keys: Sequence[Key]) -> None:
        self._translator = translator
        self._table = table
        self._keys = screen_keys
        bound = {key.name for key in screen_keys if key.verb}
        self._verbs = [Key(name, (), verb=True) for name in table.grammar if name not in bound]
        self._rules = rules_of(table, translator.language)
        self._translators = [Translator(table.game, language) for language in LANGUAGES]

    def listed(self, query: str) -> list[Section[Topic]]:
        """Return what matches a query, the best match first. With no query, return everything."""
        if query:
            return [self._section("help.found", self._matches(query))]
        return [
            self._section("help.keys", self._keys),
            self._section("help.commands", self._verbs),
            self._section("rulebook.title", self._rules),
        ]

    def explained(self, topic: Topic) -> list[tuple[str, list[list[Text]]]]:
        """Return all that there is to say of a topic, as titles, each with its rows of cells."""
        translator = self._translator.for_forms()
        if isinstance(topic, Rule):
            rows = [[Text(topic.text)]]
            if topic.ruling:
                title = Text(translator.text("rulebook.ruling"), styles.WARNING)
                rows.append([Text.assemble(title, topic.ruling)])
            return [(translator.text("rulebook.heading", name=topic.name, of=topic.source), rows)]
        rows = [[Text(translator(topic.about))]]
        if refusal := self._why_unavailable(topic):
            rows.insert(0, [Text(translator(refusal.message), styles.WARNING)])
        parts = [(translator(topic.label), rows)]
        if topic.verb:
            verb = self._table.grammar[topic.name]
            rows.append([Text(f": {usage(self._translator, verb)}", styles.QUIET)])
            if boxes := self._box_rows(verb):
                parts.append((translator.text("rulebook.boxes"), boxes))
        return parts

    def _box_rows(self, verb: Verb) -> list[list[Text]]:
        translator = self._translator.for_forms()
        rows = []
        for argument in own_arguments(verb):
            about = translator(Message(f"{argument.entry}.about"))
            rows.append([Text(translator(argument.label), styles.STRONG), Text(about)])
        return rows

    def _matches(self, query: str) -> list[Topic]:
        """Return the topics that match. Among equals: the typed verb, other keys, then rules."""
        ranks = {}
        topics: list[Topic] = [*self._keys, *self._verbs, *self._rules]
        for topic in topics:
            if isinstance(topic, Rule):
                names = [topic.name, *topic.other_names]
                text = f"{topic.text} {topic.ruling} {topic.source}"
            else:
                names = [topic.name, *(translator(topic.label) for translator in self._translators)]
                text = self._translator.for_forms()(topic.about)
            if (found := rank(query, names, text)) is not None:
                is_its_word = isinstance(topic, Key) and topic.name == fold(query)
                ranks[topic] = (found, not is_its_word)
        return sorted(ranks, key=ranks.__getitem__)

    def _section(self, title_key: str, topics: Sequence[Topic]) -> Section[Topic]:
        items = [Item(self._cells(topic), topic) for topic in topics]
        if not items:
            items.append(Item([Text(self._translator.text("rulebook.nothing"))]))
        return Section([self._translator.text(title_key)], items)

    def _cells(self, topic: Topic) -> list[Text]:
        """Return a topic's row. A key's is dimmed if it cannot be used at present."""
        translator = self._translator
        if isinstance(topic, Rule):
            kind = Text(translator.text("rulebook.rule"), styles.SKILL)
            return [kind, Text(topic.name), Text(topic.text)]
        if topic.keys:
            how_to_call = " ".join(topic.caps[:2])
        else:
            how_to_call = f":{translator(self._table.grammar[topic.name].word)}"
        style = styles.QUIET if self._why_unavailable(topic) else ""
        return [
            Text(how_to_call, styles.KEY),
            Text(translator(topic.label), style),
            Text(translator.for_forms()(topic.about), style),
        ]

    def _why_unavailable(self, key: Key) -> Refusal | None:
        if key.verb:
            try:
                self._table.grammar[key.name].needs(self._table)
            except Refusal as refusal:
                return refusal
        return None
