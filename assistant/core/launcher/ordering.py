"""Puts rows in their order, and lets later ones join without moving the one that Enter would take."""

from collections import Counter
from collections.abc import Iterable, Sequence

from assistant.core.commands.wording import is_a_question
from assistant.core.language.crisis import help_line_for
from assistant.core.launcher.rows import Row

ASK = "ask"  # the kinds of the launcher's own rows
COMMAND = "command"
ANSWER = "answer"
WEB = "web"
OFFER = "offer"  # to set a source up. It shows only where nothing else fits.
MOST_ROWS = 9
MOST_OF_A_KIND = 5
LONGEST_NAME_WORDS = 4  # more are a sentence
LONGEST_NAME = 80  # characters
SHOWN_FROM = 0.35  # a fit
ABOVE_ASK_FROM = 0.5


def is_a_sentence(text: str) -> bool:
    """Whether Enter should send it, whatever else it may be the name of."""
    text = text.strip()
    if len(text) > LONGEST_NAME or "\n" in text or len(text.split()) > LONGEST_NAME_WORDS:
        return True
    asks = text.endswith("?") or (len(text.split()) > 1 and is_a_question(text))
    return asks or bool(help_line_for(text))


def best_first(rows: Iterable[Row]) -> list[Row]:
    """Those that fit well enough, each once. So that one kind cannot crowd out the rest, it gives a few."""
    kept: dict[str, Row] = {}
    of_kind: Counter[str] = Counter()
    for row in sorted(rows, key=lambda each: -each.fit):
        if row.fit >= SHOWN_FROM and row.key not in kept and of_kind[row.kind] < MOST_OF_A_KIND:
            kept[row.key] = row
            of_kind[row.kind] += 1
    return list(kept.values())


def in_order(
    command: Row | None, found: Sequence[Row], last: Sequence[Row], *, asks_first: bool
) -> list[Row]:
    """`last` begins with Ask, which goes to the top unless there is a command or something that fits well."""
    rows = list(found[: MOST_ROWS - len(last) - bool(command)])
    fits_well = not asks_first and bool(rows) and rows[0].fit >= ABOVE_ASK_FROM
    if command or fits_well:
        rows = [row for row in rows if row.kind != OFFER]
    if command and fits_well and rows[0].fit > command.fit:
        return [rows[0], command, *rows[1:], *last]
    if command:
        return [command, *rows, *last]
    return [*rows, *last] if fits_well else [*last[:1], *rows, *last[1:]]


def joined(shown: Sequence[Row], chosen: int, newer: Sequence[Row], *, has_moved: bool) -> list[Row]:
    """The newer rows for the same text. Those down to the chosen one stay where they are.

    Only Ask gives way, to a command, since Enter on it would run that command anyway.
    """
    is_ask_to_give_way = not has_moved and shown and shown[0].kind == ASK
    if is_ask_to_give_way and newer and newer[0].kind in (COMMAND, ANSWER):
        return list(newer)
    latest = {row.key: row for row in newer}
    staying = [latest.pop(row.key, row) for row in shown[: chosen + 1]]
    return [*staying, *latest.values()]
