"""Which of five authors' portraits a held-out passage is nearest to.

Usage: benchmarks/run authors FOLDER, the `gutenberg` corpus of NLTK's data
"""

import re
import sys
from pathlib import Path
from statistics import fmean

from assistant.features.writing import style
from assistant.features.writing.portrait import measure_writer, portrait_of
from benchmarks.common import report

AUTHORS = ("austen", "carroll", "chesterton", "edgeworth", "melville")


def known_and_held_out(folder, author):
    """Gives the first book and the other books' sentences. An only book is cut in two halves."""
    books = [file.read_text("latin-1") for file in sorted(folder.glob(f"{author}-*.txt"))]
    books = [re.sub(r"(?<!\n)\n(?!\n)", " ", book) for book in books]
    if len(books) == 1:
        middle = len(books[0]) // 2
        books = [books[0][:middle], books[0][middle:]]
    known, *held_out = books
    return known, style.prose_sentences("\n".join(held_out))


def passages(sentences, least_words):
    passage = []
    words = 0
    for sentence in sentences:
        passage.append(sentence)
        words += style.measure([sentence]).words
        if words >= least_words:
            yield "\n".join(passage)
            passage = []
            words = 0


def nearest_author(portraits, text):
    return max(AUTHORS, key=lambda author: portraits[author].nearness(text).share)


def main(folder):
    portraits = {}
    held_out = {}
    for author in AUTHORS:
        known, held_out[author] = known_and_held_out(folder, author)
        portraits[author] = portrait_of(measure_writer([known]), (), {}, 0)
    for least_words in (1000, 300):
        hits = {}
        for author in AUTHORS:
            texts = passages(held_out[author], least_words)
            hits[author] = [nearest_author(portraits, text) == author for text in texts]
        share = fmean(map(fmean, hits.values()))
        details = ", ".join(f"{author} {sum(hits[author])} of {len(hits[author])}" for author in AUTHORS)
        report(f"Passages of {least_words:,} words", f"{share:.1%}", "20%", details, "70%", share >= 0.7)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
