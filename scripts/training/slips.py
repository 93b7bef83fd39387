"""Makes examples of slips, and of cues that correct nothing, out of fluent sentences.

They are punctuated in the ways of speech to text. Disfl-QA has only questions, and few commas.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

from assistant.base.text import capitalised
from assistant.features.voice.tidying.words import Word, small_kind_of, text_of, words_of

PLAIN_CUES = (
    *("no wait", "no, wait", "wait, no", "no sorry", "no, sorry", "or rather", "scratch that", "make that"),
    *("sorry, I mean", "no, I mean", "I meant", "no, actually", "actually, no", "actually, make that"),
)
OPEN_CUES = ("I mean", "I mean", "no", "sorry", "actually", "wait", "oops")  # these also begin a sentence
FILLERS = ("um", "uh", "er")
MARKS = ((",", ","), (",", ","), (".", ","), (".", "."), (",", ""), ("", ""))
SWAPPED_KINDS = ("number", "day", "month", "name", "word")
BEGIN_ALIKE = 0.4  # the share of asides that begin with the word that the sentence before did
Pair = tuple[str, str]  # as said, and as meant


class Slips:
    """Draws from one seeded source of chance."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._chance = random.Random(0)
        self._sentences = [words for words in map(words_of, sentences) if 3 <= len(words) <= 20]
        self._of_kind: dict[str, list[str]] = defaultdict(list)
        self._beginning_with: dict[str, list[list[Word]]] = defaultdict(list)
        for words in self._sentences:
            self._beginning_with[words[0].key].append(words)
            for word in words[1:]:
                self._of_kind[_kind(word)].append(word.text)

    def pairs(self, rounds: int) -> Iterator[Pair]:
        makers = (
            self._swap,
            self._swap,
            self._swap,
            self._restart,
            self._afterthought,
            self._aside,
            self._pause,
        )
        for _ in range(rounds):
            for make in makers:
                if pair := make(self._chance.choice(self._sentences)):
                    yield pair

    def _around(self, slip: Sequence[Word], cue: str, rest: Sequence[Word], marks: Pair | None = None) -> str:
        before, after = marks or self._chance.choice(MARKS)
        said = text_of([*slip[:-1], slip[-1]._replace(after=before)])
        going_on = text_of(rest)
        cue = capitalised(cue) if before == "." else cue
        return f"{said} {cue}{after} {capitalised(going_on) if after == '.' else going_on}"

    def _wrong_word(self, words: Sequence[Word]) -> tuple[int, Word] | None:
        """A place, and another word of its kind. People mostly get numbers, days and names wrong."""
        places = [place for place in range(1, len(words)) if _kind(words[place]) in SWAPPED_KINDS]
        if not places:
            return None
        (place,) = self._chance.choices(places, [1 if _kind(words[each]) == "word" else 8 for each in places])
        wrong = self._chance.choice(self._of_kind[_kind(words[place])])
        return None if wrong == words[place].text else (place, Word("", wrong, ""))

    def _swap(self, words: Sequence[Word]) -> Pair | None:
        """As in "on Monday, no wait, on Tuesday"."""
        found = self._wrong_word(words)
        if found is None:
            return None
        place, wrong = found
        again_from = max(place - self._chance.choice((0, 0, 0, 1, 1, 2, place)), 0)
        noticed_after = words[place + 1 : place + 1 + self._chance.choice((0, 0, 0, 1))]
        is_plain = _kind(wrong) == "word" and again_from == place  # only a plain cue shows that to be a slip
        cue = self._chance.choice((*PLAIN_CUES, "I mean") if is_plain else PLAIN_CUES + OPEN_CUES)
        marks = self._chance.choice(MARKS[:3]) if cue in OPEN_CUES else None
        return self._around([*words[:place], wrong, *noticed_after], cue, words[again_from:], marks), text_of(
            words
        )

    def _restart(self, words: Sequence[Word]) -> Pair | None:
        """As in "Could you, um, could you call?"."""
        begun = words[: self._chance.randint(2, min(4, len(words) - 1))]
        cue = self._chance.choice(PLAIN_CUES + OPEN_CUES + FILLERS)
        return self._around(begun, cue, words), text_of(words)

    def _afterthought(self, words: Sequence[Word]) -> Pair | None:
        """No deletion mends "Monday at the office, no wait, Tuesday", so all of it has to stay."""
        found = self._wrong_word(words[:-2])
        if found is None or _kind(found[1]) in ("word", _kind(words[-1])):
            return None
        said = self._around(
            words, self._chance.choice(PLAIN_CUES + OPEN_CUES), [found[1]._replace(after=".")]
        )
        return said, said

    def _aside(self, words: Sequence[Word]) -> Pair | None:
        """As in "It is done. Sorry, I forgot to say."."""
        alike = self._beginning_with[words[0].key] if self._chance.random() < BEGIN_ALIKE else self._sentences
        first, *rest = self._chance.choice(alike)
        first = first if first.key.startswith("i") else first._replace(text=first.text.lower())
        marks = self._chance.choice(MARKS[1:3])
        said = self._around(words, self._chance.choice(OPEN_CUES), [first, *rest], marks)
        return said, said

    def _pause(self, words: Sequence[Word]) -> Pair | None:
        place = self._chance.randrange(1, len(words))
        marks = self._chance.choice(((",", ","), ("", ""), ("", ",")))
        said = self._around(words[:place], self._chance.choice(FILLERS), words[place:], marks)
        return said, said


def _kind(word: Word) -> str:
    return small_kind_of(word) or ("name" if word.text.istitle() else "word" if word.text.isalpha() else "")
