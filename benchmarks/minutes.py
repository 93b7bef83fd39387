"""How many of a meeting's facts, decisions and action items its note names, in invented calls.

Usage: benchmarks/run minutes [--model NAME] [--show] [CALL...]

A model wrote the calls, and labelled them before any run. Calls 1 to 8 are for working out prompts and rules.
Calls 9 to 12, the default, are held out: look only at their totals.

A line of a labels file has the kind, an action's owner, a description, and groups of cues. A sentence names
the item if it has a cue of each group.
"""

import asyncio
import os
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

from assistant.app import FEATURES
from assistant.base.clock import now
from assistant.core.core import Core
from assistant.features.meetings.note import Kind
from assistant.features.meetings.service import Meetings
from assistant.inference.speech.scribe import Said
from benchmarks.reviews import names
from tests.support.profile import Profile

CALLS = Path(__file__).parent / "calls"
WORDS_A_SECOND = 2.6
KINDS = {"fact": Kind.SUMMARY, "decision": Kind.DECISION, "action": Kind.ACTION}


def turns_of(call):
    """Whether each is the user's, and its words."""
    lines = (CALLS / f"{call}.txt").read_text().splitlines()
    return [(line.startswith("Me:"), line.partition(": ")[2]) for line in lines if line]


def labels_of(call):
    for line in (CALLS / f"{call}.labels.txt").read_text().splitlines():
        kind, *rest = (part.strip() for part in line.split("|"))
        owner = rest.pop(0) if kind == "action" else ""
        yield KINDS[kind], owner, rest[0], [[cue.strip() for cue in group.split(",")] for group in rest[1:]]


async def note_of(call, profile):
    async with Core(profile.paths, FEATURES).running() as core:
        book = core.service(Meetings).book
        meeting = await book.begin(f"Call {call}", (), now())
        seconds = 0
        for is_mine, text in turns_of(call):
            await book.add(meeting.id, [Said(is_mine, seconds, text)])
            seconds += len(text.split()) / WORDS_A_SECOND + 1
        await book.change(meeting.id, ended_at=now(), notes=(CALLS / f"{call}.notes.txt").read_text())
        await core.jobs.run_due()
        assert not await core.jobs.failures(), await core.jobs.failures()
        return await book.note(meeting.id)


def score(call, model, *, show):
    with tempfile.TemporaryDirectory() as folder:
        profile = Profile(Path(folder), Path(os.environ["ASSISTANT_MODELS"]))
        profile.configure({"llm.model": model} if model else {"llm.provider": "none"})
        note = asyncio.run(note_of(call, profile))
    counts = Counter(f"{point.kind} written" for point in note.points)
    if show:
        print(note.as_text().partition("\n\nTranscript")[0])
    for kind, owner, description, groups in labels_of(call):
        naming = [point for point in note.of_kind(kind) if names(point.text, groups)]
        counts[f"{kind} labelled"] += 1
        counts[f"{kind} named"] += bool(naming)
        counts["Wrong owners"] += any(point.owner not in ("", owner) for point in naming)
        if show:
            print(f"{'NAMED' if naming else 'MISSED'} {kind}: {owner} {description}")
    return counts


def main():
    parser = ArgumentParser()
    parser.add_argument("calls", nargs="*", default=["9", "10", "11", "12"])
    parser.add_argument("--model")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    counts = Counter()
    began = time.perf_counter()
    for call in arguments.calls:
        counts.update(score(call, arguments.model, show=arguments.show))
    print(dict(sorted(counts.items())), f"{time.perf_counter() - began:.0f} s")


if __name__ == "__main__":
    main()
