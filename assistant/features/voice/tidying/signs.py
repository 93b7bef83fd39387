"""The signs by which a cue is judged: that it corrects nothing, or that its slip begins at some word.

Each sign is a name that has a weight in `resources/corrections.json`.
"""

from collections.abc import Sequence
from functools import cache

from assistant.base import wordings
from assistant.features.voice.tidying.cues import Cue
from assistant.features.voice.tidying.words import WORDINGS, Word, begins_a_sentence, small_kind_of

LONGEST_SLIP = 14  # words
LONGEST_FRAGMENT = 2
LOOKED_AHEAD = 8  # words of the correction
ENDINGS = ("ing", "ed", "ly", "s")


class Signs:
    """All that is to be seen around one cue, which has words on both sides."""

    def __init__(self, words: Sequence[Word], cue: Cue) -> None:
        self._words = words
        self._cue = cue
        self._name = " ".join(cue.phrases[:3])
        self._marks = f"{words[cue.start - 1].after[:1]}_{words[cue.stop - 1].after[:1]}"
        self._force = "filler" if cue.is_only_a_filler else str(min(len(cue.phrases), 2))
        self._kind = cache(self._kind_at)
        self._correction = self._up_to_a_full_stop(cue.stop)
        self._new_keys = [words[place].key for place in self._correction]
        self._new_kinds = [self._kind(place) for place in self._correction]
        self.starts = self._possible_starts()

    def _up_to_a_full_stop(self, start: int) -> range:
        stop = start + 1
        while (
            stop < min(start + LOOKED_AHEAD, len(self._words)) and not self._words[stop - 1].ends_a_sentence
        ):
            stop += 1
        return range(start, stop)

    @property
    def _may_only_go_on(self) -> bool:
        """In "It is good. I mean, it could be better", the sentence before is no slip. Its end may be one."""
        phrases = self._cue.phrases
        is_open = len(phrases) == 1 and phrases[0] in wordings.lines(WORDINGS, "also_opening_a_sentence")
        return is_open and begins_a_sentence(self._words, self._cue.start)

    def _possible_starts(self) -> range:
        """From the word before the cue back to the start of its sentence."""
        last = self._cue.start - 1
        first = last
        while last - first < LONGEST_SLIP - 1 and not begins_a_sentence(self._words, first):
            first -= 1
        if self._may_only_go_on:
            is_a_sentence = last - first >= LONGEST_FRAGMENT
            first = max(first + is_a_sentence, last - LONGEST_FRAGMENT)
        return range(last, first - 1, -1)

    def _kind_at(self, place: int) -> str:
        if place < 0:
            return "nothing"
        word = self._words[place]
        if small := small_kind_of(word):
            return small
        if word.text[:1].isupper():
            return "capital" if begins_a_sentence(self._words, place) else "name"
        return next((f"-{ending}" for ending in ENDINGS if word.key.endswith(ending)), "word")

    def _small_word(self, place: int) -> str:
        """The word itself where it is a small one, and otherwise its kind."""
        kind = self._kind(place)
        is_small = kind in ("asking", "article", "preposition", "auxiliary", "pronoun", "conjunction")
        return self._words[place].key if is_small else kind

    def of_no_slip(self) -> list[str]:
        cue = self._cue
        before = cue.start - 1
        around = (
            "",
            f"marks {self._marks}",
            f"after {self._small_word(before)}",
            f"before {self._small_word(cue.stop)}",
            f"between {self._kind(before)} {self._new_kinds[0]}",
            f"marks {self._marks} before {self._new_kinds[0]}",
        )
        return [
            *(f"keep [{name}] {sign}" for name in (self._name, self._force) for sign in around),
            *(f"keep has {phrase}" for phrase in dict.fromkeys(cue.phrases)),
            f"keep {cue.phrases[-1]} + {self._new_keys[0]}",
            f"keep {self._words[before].key} + {cue.phrases[0]}",
            f"keep asks {self._kind(self.starts[-1]) == 'asking'} {self._force} {self._marks}",
        ]

    def of_a_slip_from(self, start: int) -> list[str]:
        slip = range(start, self._cue.start)
        length = min(len(slip), 7)
        kinds = f"{self._kind(start)}>{self._new_kinds[0]}"
        likeness = self._likeness(slip)
        is_first = begins_a_sentence(self._words, start)
        left = "start" if is_first else self._small_word(start - 1)
        signs = [
            f"length {length}",
            f"{kinds} length {min(length, 3)}",
            f"{kinds} first {is_first}",
            f"{self._small_word(start)}>{self._small_word(self._cue.stop)}",
            f"left {left} then {self._new_kinds[0]}",
            f"left {left} then {self._small_word(self._cue.stop)}",
            f"left {'start' if is_first else self._kind(start - 1)} {kinds}",
            f"ends {self._kind(slip[-1])} length {min(length, 4)} first {is_first}",
            f"commas {any(self._words[place].after for place in slip[:-1])}",
            f"after a comma {not is_first and bool(self._words[start - 1].after)} {self._new_kinds[0]}",
            f"first {is_first} [{self._name}]",
            f"first {is_first} marks {self._marks} {self._new_kinds[0]}",
            f"{likeness} [{self._name}]",
            f"{likeness} {self._force} marks {self._marks}",
            f"{likeness} {self._new_kinds[0]} {self._force}",
            f"{likeness} length {length}",
        ]
        return signs + self._of_repeats(slip)

    def _likeness(self, slip: range) -> str:
        """How like the slip the correction begins."""
        keys = [self._words[place].key for place in slip]
        kinds = [self._kind(place) for place in slip]
        if keys[:2] == self._new_keys[:2] and len(keys) > 1:
            opening = "two words"
        elif keys[0] == self._new_keys[0]:
            opening = "word"
        else:
            opening = "kind" if kinds[0] == self._new_kinds[0] else "nothing"
        return f"same {opening}, shape {kinds == self._new_kinds[: len(kinds)]}"

    def _of_repeats(self, slip: range) -> list[str]:
        keys = [self._words[place].key for place in slip]
        kept = [self._words[place].key for place in self.starts if place < slip.start]  # the nearest first
        nearer = [self._kind(place) for place in slip[1:]]
        new_kind = self._new_kinds[0]
        said_again = sum(key in self._new_keys[: len(slip) + 2] for key in keys)
        signs = [
            f"said again {min(said_again, 3)} lost {min(len(slip) - said_again, 4)}",
            f"kind is nearer {new_kind in nearer} {new_kind}",
            f"word is nearer {self._new_keys[0] in keys[1:]}",
            f"word is left {self._new_keys[0] in kept} {new_kind}",
            f"left is said again {bool(kept) and kept[0] in self._new_keys[:3]}",
        ]
        if keys[-1] in self._new_keys:
            shift = self._new_keys.index(keys[-1]) + 1 - len(slip)
            signs.append(f"last word again {max(-2, min(shift, 2))}")
        if self._correction.stop == len(self._words) or self._words[self._correction[-1]].ends_a_sentence:
            longer = max(-1, min(len(slip) - len(self._correction), 3))
            signs += [f"longer by {longer}", f"longer by {longer} {self._kind(slip.start)}>{new_kind}"]
        return signs
