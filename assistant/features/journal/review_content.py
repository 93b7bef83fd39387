"""What a review says, and its Markdown. It tells, quotes and counts, and neither advises nor judges a day."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

from msgspec import Struct

from assistant.base.clock import WEEKDAYS
from assistant.base.text import as_markdown_text, capitalised, count_text
from assistant.features.journal.tables import SignalType

RECURRING_TITLES = {
    SignalType.PERSON: "People",
    SignalType.PLACE: "Places",
    SignalType.BEHAVIOR: "Habits",
    SignalType.EMOTION: "Feelings that you named",
}


class Line(Struct, frozen=True):
    """One statement of a review, with the entry that it rests on."""

    entry_id: int
    day: date
    quote: str
    told: str = ""  # a model's sentence, which is shown in place of the quote
    label: str = ""  # of a need, a tension or a pattern
    weight: float = 0

    @property
    def weekday(self) -> str:
        return WEEKDAYS[self.day.weekday()]

    @property
    def text(self) -> str:
        words = self.told or f"“{' '.join(self.quote.split())}”"
        return f"{capitalised(self.label)}: {words}" if self.label else words


class Recurring(Struct, frozen=True):
    """A person, a place, a habit or a feeling that came up on several days."""

    type: SignalType
    label: str
    days: int

    @property
    def text(self) -> str:
        return f"{self.label} ({count_text(self.days, 'day')})"


def by_title(recurring: Sequence[Recurring]) -> Iterator[tuple[str, list[Recurring]]]:
    """The things of each type, under what they are called."""
    for signal_type, things in groupby(recurring, lambda thing: thing.type):
        yield RECURRING_TITLES[signal_type], list(things)


class ReviewContent(Struct, frozen=True):
    """All that a review of a day or of a week says. It is stored as JSON, with these names."""

    moments: list[Line] = []
    notes: list[Line] = []
    plans: list[Line] = []
    recurring: list[Recurring] = []
    is_worth_showing: bool = False  # one that would only repeat its entries is given only on request

    @property
    def has_model_words(self) -> bool:
        return any(line.told for line in self.moments)

    def markdown(self, *, with_weekdays: bool) -> str:
        def bullets(lines: Sequence[Line]) -> list[str]:
            if with_weekdays:
                return [f"- **{line.weekday}**: {as_markdown_text(line.text)}" for line in lines]
            return [f"- {as_markdown_text(line.text)}" for line in lines]

        recurring = [
            f"- {title}: {as_markdown_text(', '.join(thing.text for thing in things))}"
            for title, things in by_title(self.recurring)
        ]
        sections = {
            "Between the lines": bullets(self.notes),
            "What recurred": recurring,
            "For tomorrow": bullets(self.plans),
        }
        blocks = ["\n".join(bullets(self.moments))]
        blocks += [f"#### {title}\n\n" + "\n".join(lines) for title, lines in sections.items() if lines]
        return "\n\n".join(block for block in blocks if block)
