"""Reads sentences with the real classifier and tagger, and writes what came of it on one line."""

from datetime import datetime

from assistant.core.commands.sentence import Sentence

NOW = datetime.fromisoformat("2026-03-04T10:00-05:00")  # a Wednesday


def reading_of(recogniser, text, last=None):
    found = recogniser.recognise(Sentence(text, NOW, last))
    return found and found.reading


def summary(reading):
    """Its calls, with the year and the offset left out. "Ask" stands before alternatives."""
    if reading is None or reading.for_model:
        return "model"
    if reading.doubt:
        return "ask: " + " or ".join(map(_calls, (reading, *reading.others)))
    return _calls(reading) + (f" | {reading.missing}?" if reading.missing else "")


def _calls(reading):
    parts = [" | ".join([each.tool, *map(str, each.args.values())]) for each in (reading, *reading.then)]
    return " + ".join(parts).replace("2026-", "").replace(":00-05:00", "")
