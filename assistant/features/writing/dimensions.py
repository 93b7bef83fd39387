"""The eight dimensions by which a style of English prose is described."""

from msgspec import Struct

SPREAD_AT = 300  # words
# The shares of a dimension's range at which its low part, and its middle part, end.
LOW_UP_TO = 0.25
MIDDLE_UP_TO = 0.55


class Dimension(Struct, frozen=True, kw_only=True):
    """One thing that differs between writers and can be counted."""

    key: str
    title: str
    unit: str
    low: float
    high: float
    spread: float  # between one writer's passages of SPREAD_AT words
    lower: str  # describes a text with less of it
    higher: str
    # What a model is told for a value in each part of the range.
    ask_low: str
    ask_middle: str = ""
    ask_high: str

    def share_of(self, value: float) -> float:
        """Where a value lies in the range, with 0 at its low end and 1 at its high end."""
        return (value - self.low) / (self.high - self.low)

    def instruction_for(self, value: float) -> str:
        """What a model is told so that it writes with this value. It may be nothing."""
        share = self.share_of(value)
        if share <= LOW_UP_TO:
            return self.ask_low.format(value)
        if share <= MIDDLE_UP_TO:
            return self.ask_middle.format(value)
        return self.ask_high.format(value)


_ASK_LENGTH = "Write sentences of about {:.0f} words on average."
DIMENSIONS = (
    Dimension(
        key="sentence_length",
        title="Sentence length",
        unit="words a sentence",
        low=5,
        high=40,
        spread=4.2,
        lower="shorter",
        higher="longer",
        ask_low=_ASK_LENGTH,
        ask_middle=_ASK_LENGTH,
        ask_high=_ASK_LENGTH,
    ),
    Dimension(
        key="rhythm",
        title="Rhythm",
        unit="percent of variation in length",
        low=20,
        high=110,
        spread=14,
        lower="more even",
        higher="more varied",
        ask_low="Keep sentences alike in length.",
        ask_high="Mix very short sentences with long ones.",
    ),
    Dimension(
        key="formality",
        title="Formality",
        unit="points, from formal words less casual ones",
        low=-5,
        high=25,
        spread=3,
        lower="more casual",
        higher="more formal",
        ask_low="Be casual, and use contractions.",
        ask_middle="Be neither stiff nor chatty.",
        ask_high="Be formal, with no contractions.",
    ),
    Dimension(
        key="hedging",
        title="Hedging",
        unit="hedges in 100 words",
        low=0,
        high=4,
        spread=0.65,
        lower="more direct",
        higher="more hedged",
        ask_low="State things flatly, with no hedging.",
        ask_high="Soften claims, as with “perhaps” and “I think”.",
    ),
    Dimension(
        key="vocabulary",
        title="Vocabulary",
        unit="long words in 100",
        low=5,
        high=40,
        spread=3.5,
        lower="plainer",
        higher="more learned",
        ask_low="Use short, everyday words.",
        ask_middle="Use plain words where they do.",
        ask_high="Use precise and learned words.",
    ),
    Dimension(
        key="presence",
        title="Presence",
        unit="times I, we or you in 100 words",
        low=0,
        high=14,
        spread=2.1,
        lower="more impersonal",
        higher="more personal",
        ask_low="Keep yourself and the reader out of it.",
        ask_high="Speak as “I”, and to the reader as “you”.",
    ),
    Dimension(
        key="asides",
        title="Asides",
        unit="commas, dashes and the like in 100 words",
        low=0,
        high=16,
        spread=1.9,
        lower="straighter",
        higher="fuller of asides",
        ask_low="Use few commas, and no asides.",
        ask_high="Use clauses and asides freely.",
    ),
    Dimension(
        key="emphasis",
        title="Emphasis",
        unit="intensifiers and “!” in 100 words",
        low=0,
        high=5,
        spread=0.7,
        lower="calmer",
        higher="more emphatic",
        ask_low="Understate: no intensifiers, no exclamation marks.",
        ask_high="Be emphatic, and exclaim now and then.",
    ),
)
BY_KEY = {dimension.key: dimension for dimension in DIMENSIONS}
