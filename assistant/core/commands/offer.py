"""Picks the tools that a model is offered with a request. Each one costs a small model seconds to read."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from assistant.base import wordings
from assistant.core.commands.wording import WORDINGS, is_a_question
from assistant.core.tools.tool import Tool

MOST_OFFERED = 4
LONGEST_READ = 2000  # characters, at each end of a request
# A tool's fit is the recogniser's figure for it, and these bonuses.
CUE_BONUS = 0.35
NAMED_BONUS = 1
FITS = 0.35
FITS_PLAINLY = 0.7
FITS_FOR_WEAK_MODEL = 0.9  # a weak model calls whatever it is offered
_WORD = re.compile(r"\w+")


class Offer(NamedTuple):
    """The tools for a request, in a fixed order, so that a server's cache of the prompt stays good."""

    tools: list[Tool]
    is_for_a_change: bool  # the one that fits best changes something, and fits plainly


def offer_for(
    text: str,
    tools: Sequence[Tool],
    fits: Mapping[str, float],
    named: Collection[str],
    used: Collection[str],
    *,
    weak: bool,
    is_settled: bool,
) -> Offer:
    """`named` are the tools that the request was read as, and `used` those that the chat has just run.

    With `is_settled`, that reading leaves no doubt about the tools.
    """
    read = text if len(text) <= 2 * LONGEST_READ else f"{text[:LONGEST_READ]} {text[-LONGEST_READ:]}"
    words = set(_WORD.findall(read.lower()))
    has_numbers = _speaks_of_numbers(read)
    if is_settled:
        tools = [tool for tool in tools if tool.name in named]
    elif is_a_question(text):  # so nothing is to be changed
        tools = [tool for tool in tools if not tool.traits.changes or tool.name in (*named, *words)]

    def own_fit(tool: Tool) -> float:
        total = fits.get(tool.name, 0)
        has_a_cue = any(_is_among(cue, words) for cue in _WORD.findall(tool.traits.cues.lower()))
        if has_a_cue or (has_numbers and tool.traits.likes_numbers):
            total += CUE_BONUS
        if tool.name in named or words & {tool.name.lower(), f"{tool.name.lower()}s"}:
            total += NAMED_BONUS
        return total

    following = set() if weak else _following(used, tools)
    fit = {tool: max(own_fit(tool), 0) + (FITS if tool.name in following else 0) for tool in tools}
    least = FITS_FOR_WEAK_MODEL if weak else FITS
    best = sorted((tool for tool in tools if fit[tool] >= least), key=fit.__getitem__, reverse=True)[
        :MOST_OFFERED
    ]
    is_for_a_change = bool(best) and best[0].traits.changes and own_fit(best[0]) >= FITS_PLAINLY
    return Offer(sorted(best, key=lambda tool: tool.name), is_for_a_change)


def _speaks_of_numbers(text: str) -> bool:
    """It has two of them, or has one and asks for an amount."""
    return len(wordings.wording(WORDINGS, "of_an_amount").findall(text.lower())) > 1


def _following(used: Collection[str], tools: Sequence[Tool]) -> set[str]:
    """The tools that a follow-up may need."""
    return {name for tool in tools if tool.name in used for name in (tool.name, *tool.traits.leads_to)}


def _is_among(cue: str, words: set[str]) -> bool:
    """Whether the cue is one of the words, give or take a plural's "s".

    Cues are not stemmed. By their stems, "with" would be Withings, and "computer" would be "compute".
    """
    return not words.isdisjoint((cue, f"{cue}s", cue.removesuffix("s")))
