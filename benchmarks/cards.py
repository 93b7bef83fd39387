"""How many of the cards are relevant, for invented readers whose feeds also carry adverts and noise.

Usage: benchmarks/run cards [--unseen] [--show]

A model wrote each reader's memories, notes and four days of feed items, and labelled the items before any
run. The readers in `unseen` are for the final figure only: do not read them, and do not tune to them.
`ties.txt` pairs interests with articles on them and with near misses, and served to choose the constants.
"""

import asyncio
import json
import os
import tempfile
from argparse import ArgumentParser
from collections import Counter
from functools import cache
from pathlib import Path

from assistant.app import FEATURES
from assistant.base.values import Trigger
from assistant.core.core import Core
from assistant.core.tools.step import Call
from assistant.features.library.briefs.interests import is_tied
from assistant.features.library.service import Library
from assistant.inference.catalogue import MINILM
from assistant.inference.minilm import MiniLM
from benchmarks.common import report
from tests.support.importing import add_source
from tests.support.profile import Profile
from tests.support.reading import feed_reply, write_notes
from tests.support.server import ScriptedServer

READERS = Path(__file__).parent / "readers"
TARGET = 0.8
# A day passes: its items and its cards are no longer new.
NEXT_DAY = (
    "UPDATE source_documents SET dated_at = '2020-01-01 00:00:00' WHERE genre = 'FEED_ITEM'",
    "UPDATE discourse_opportunities SET day = '2020-01-01'",
)


async def cards_for(reader, profile, notes_folder, news):
    """Returns the title and the reason of each card of the reader's days."""
    cards = []
    async with Core(profile.paths, FEATURES).running() as core:
        for memory in reader["memories"]:
            await core.orchestrator.act(Call("remember", {"text": memory}), Trigger.UI_CLICK)
        library = core.service(Library)
        notes = {f"{title}.md": text for title, text in reader["notes"].items()}
        await add_source(core, write_notes(Path(notes_folder), notes))
        for number, items in enumerate(reader["days"]):
            news.routes[f"/{number}"] = feed_reply(
                f"Day {number}", *((it["title"], it["text"]) for it in items)
            )
            await library.feeds.add(f"{news.origin}/{number}")
            await core.jobs.run_due()
            cards += [(card.brief.title, card.why_you) for card in await library.briefs.cards()]
            for statement in NEXT_DAY:
                profile.sql(statement)
    return cards


def score(file, *, show):
    """Returns how many cards have each label, and how many items are relevant."""
    reader = json.loads(file.read_text())
    labels = {item["title"]: item["label"] for items in reader["days"] for item in items}
    news = ScriptedServer()
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as notes_folder:
        profile = Profile(Path(folder), Path(os.environ["ASSISTANT_MODELS"]))
        profile.run("models", "install", "minilm")
        profile.configure({"llm.provider": "none"})
        cards = dict(asyncio.run(cards_for(reader, profile, notes_folder, news)))
        profile.close()
    news.close()
    if show:
        for title, label in labels.items():
            if title in cards or label == "relevant":
                print(f"{label}: {title} · {cards.get(title, 'NO CARD')}")
    return Counter(labels[title] for title in cards), list(labels.values()).count("relevant")


def report_ties():
    """Of the articles that count as tied to their interest, how many are about it."""
    embed = cache(MiniLM(Path(os.environ["ASSISTANT_MODELS"]) / MINILM.installed_as).embed)
    rows = [line.split("\t") for line in (READERS / "ties.txt").read_text().splitlines()]
    tied = Counter(label for label, interest, *item in rows if is_tied(interest, "\n".join(item), embed))
    share = tied["tie"] / tied.total()
    labelled = dict(Counter(row[0] for row in rows))
    report("Ties that are real", dict(tied), labelled, f"{share:.0%}", f"{TARGET:.0%}", share >= TARGET)


def main():
    parser = ArgumentParser()
    parser.add_argument("--unseen", action="store_true")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    cards = Counter()
    planted = 0
    for file in sorted((READERS / "unseen" if arguments.unseen else READERS).glob("*.json")):
        its_cards, its_planted = score(file, show=arguments.show)
        cards += its_cards
        planted += its_planted
    share = cards["relevant"] / cards.total()
    found = f"{cards['relevant']} of {planted} relevant items got one"
    report("Cards that are relevant", dict(cards), found, f"{share:.0%}", f"{TARGET:.0%}", share >= TARGET)
    report_ties()


if __name__ == "__main__":
    main()
