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


def halves(folder, author):
    """The first book and the others, or else the two halves of the only one."""
    books = [each.read_text("latin-1") for each in sorted(folder.glob(f"{author}-*.txt"))]
    books = [re.sub(r"(?<!\n)\n(?!\n)", " ", each) for each in books]
    known, *held_out = (
        books if len(books) > 1 else (books[0][: len(books[0]) // 2], books[0][len(books[0]) // 2 :])
    )
    return known, style.prose_sentences("\n".join(held_out))


def passages(sentences, least):
    passage, words = [], 0
    for each in sentences:
        passage.append(each)
        if (words := words + style.measure([each]).words) >= least:
            yield "\n".join(passage)
            passage, words = [], 0


def main(folder):
    texts = {author: halves(folder, author) for author in AUTHORS}
    portraits = {
        author: portrait_of(measure_writer([known]), (), {}, 0) for author, (known, _) in texts.items()
    }
    for least in (1000, 300):
        right = {
            author: [
                max(AUTHORS, key=lambda it: portraits[it].nearness(text).share) == author
                for text in passages(held_out, least)
            ]
            for author, (_, held_out) in texts.items()
        }
        share = fmean(map(fmean, right.values()))
        each = ", ".join(f"{author} {sum(own)} of {len(own)}" for author, own in right.items())
        report(f"Passages of {least:,} words", f"{share:.1%}", "20%", each, "70%", share >= 0.7)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
