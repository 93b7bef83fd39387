"""A sentence as a command's reader gets it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from statistics import mean

from assistant.core.commands.last_result import LastResult
from assistant.core.language.times.phrases import TimesIn
from assistant.core.language.tokens import Token

Tags = Mapping[str, Sequence[float]]  # for each of "what", "when" and "which", each token's chance


@dataclass(frozen=True)
class Sentence:
    """The user's words, with all that helps to read them."""

    text: str
    now: datetime
    last: LastResult | None = None  # what "it" and "that" refer to
    tagger: Callable[[str], Tags] | None = None  # None until the model is downloaded

    def saying(self, text: str) -> "Sentence":
        """Other words, at the same moment."""
        return replace(self, text=text)

    @cached_property
    def times(self) -> TimesIn:
        """The times in it, taken as times to come."""
        return TimesIn(self.text, self.now, with_holidays=True)

    @property
    def tokens(self) -> list[Token]:
        return self.times.tokens

    def chance(self, tag: str, positions: Sequence[int]) -> float | None:
        """How likely the words there are the request's "what", "when" or "which". None with no model."""
        words = [at for at in positions if not self.tokens[at].is_mark]
        if self.tagger is None or not words:
            return None
        chances = self.tagger(self.text)[tag]
        return mean(chances[at] for at in words)
