"""The instant commands that show a day's briefing, and that switch do-not-disturb."""

from datetime import datetime, timedelta

from assistant.base import wordings
from assistant.core.commands.command import Command, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.wording import cut, find, only_uses, without_courtesy
from assistant.core.language.times.moments import appointments, end_of, iso_time
from assistant.core.language.times.phrases import TimesIn
from assistant.core.language.times.values import When

_DO_NOT_DISTURB = rf"\b{wordings.any_of('wellbeing', 'do_not_disturb')}\b"
_CHANGING_IT = r"^(?:make|change|cancel|stop|end) (?:that|it)(?: to)?\b"
_SWITCHING = wordings.words("wellbeing", "switching_words")
_SWITCHING_OFF = wordings.words("wellbeing", "switching_off_words")


def _read_briefing(sentence: Sentence) -> Reading:
    day = sentence.now + timedelta(days=1) if "tomorrow" in sentence.text.lower() else sentence.now
    return Reading("show_briefing", {"day": f"{day:%Y-%m-%d}"}, sure=True)


def _read_do_not_disturb(sentence: Sentence) -> Reading | None:
    named = find(_DO_NOT_DISTURB, without_courtesy(sentence.text))
    if named is None:
        return None
    times = TimesIn(cut(named), sentence.now)
    phrases = times.phrases()
    rest = times.without(phrases)
    if not only_uses(rest, _SWITCHING | _SWITCHING_OFF) or len(phrases) > 1:
        return None
    if not only_uses(rest, _SWITCHING):
        return None if phrases else Reading("do_not_disturb", {"on": False}, sure=True)
    if not phrases:
        return Reading("do_not_disturb", sure=True)
    end = next(filter(None, (_end_of_spell(when, sentence.now) for when in phrases[0].readings)), None)
    return Reading("do_not_disturb", {"until": iso_time(end)}, sure=True) if end else None


def _read_change_of_spell(sentence: Sentence) -> Reading | None:
    """As in "make that two hours" and "cancel that", right after it was switched on."""
    if sentence.last is None or sentence.last.tool != "do_not_disturb":
        return None
    change = find(_CHANGING_IT, without_courtesy(sentence.text))
    if change is None:
        return None
    rest = cut(change).strip()
    if not change[0].lower().startswith(("make", "change")):
        return None if rest else Reading("do_not_disturb", {"on": False}, sure=True)
    phrase = TimesIn(rest, sentence.now).whole()
    whens = phrase.readings if phrase else ()
    end = next(filter(None, (_end_of_spell(when, sentence.now) for when in whens)), None)
    return Reading("do_not_disturb", {"until": iso_time(end)}, sure=True) if end else None


def _end_of_spell(when: When, now: datetime) -> datetime | None:
    """It begins now, so "at 5" and "tomorrow" give none."""
    if when.until:
        is_a_day = not (when.until.clocks or when.until.part or when.until.instant) and when.until.days != (
            now.date(),
        )
        return appointments(when.until, now)[0].at if is_a_day else end_of(when.until, now)
    if when.is_only_an_ending and when.length:
        return when.length.after(now)
    return end_of(when, now) if when == When(days=(now.date(),)) else None


COMMANDS = (
    Command(
        "show_briefing",
        ("show_briefing",),
        _read_briefing,
        (),
        opening=wordings.any_of("wellbeing", "asks_for_the_briefing"),
    ),
    Command("change_spell", (), _read_change_of_spell, (), opening=_CHANGING_IT, changes=True),
    Command("do_not_disturb", (), _read_do_not_disturb, (), opening=_DO_NOT_DISTURB, changes=True),
)
