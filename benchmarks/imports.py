"""Each importer at a usual size and at ten times that: importing, importing again, and undoing."""

import random
import tempfile
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import profile_with_starter, report, run_measured
from tests.support.journals import day_one
from tests.support.reading import clipping, write_epub, write_notes, write_zip

CHANCE = random.Random(17)
WORDS = ["".join(CHANCE.choices("abcdefghiklmnoprstuw", k=CHANCE.randint(2, 9))) for _ in range(5000)]


def text(words):
    return " ".join(CHANCE.choices(WORDS, k=words)).capitalize() + "."


def days(count):
    return (date(1920, 1, 1) + timedelta(days=number) for number in range(count))


def one_file(folder, name, content):
    return write_notes(folder, {name: content}) / name


def jrnl(folder, count):
    return one_file(folder, "journal.txt", "".join(f"[{day} 09:00] {text(100)}\n" for day in days(count)))


def daily_notes(folder, count):
    return write_notes(folder, {f"{day}.md": f"---\nmood: 3\n---\n{text(100)}" for day in days(count)})


def photos(folder, count):
    entries = [
        {"uuid": str(day), "creationDate": f"{day}T09:00Z", "text": text(100), "photos": [{"md5": str(day)}]}
        for day in days(count)
    ]
    pictures = {f"photos/{day}.jpeg": CHANCE.randbytes(200_000) for day in days(count)}
    return write_zip(folder / "export.zip", {"Journal.json": day_one(*entries)} | pictures)


def readwise(folder, count):
    rows = "".join(f"{text(40)},Book {number // 50},{text(5)}\n" for number in range(count))
    return one_file(folder, "readwise.csv", f"Highlight,Book Title,Note\n{rows}")


def kindle(folder, count):
    clippings = (clipping(f"Book {number // 50}", text(40), location=number * 20) for number in range(count))
    return one_file(folder, "My Clippings.txt", "".join(clippings))


def epub(folder, count):
    return write_epub(folder / "book.epub", *(f"<p>{text(100)}</p>" * 25 for _ in range(count)))


def export(folder, count):
    with profile_with_starter() as profile:
        profile.run("import", str(jrnl(folder, count)), str(readwise(folder, count)))
        profile.run("export", str(folder / "export"))
    return folder / "export"


# Each with the function that writes such an export, and its usual size.
KINDS = {
    "jrnl entries": (jrnl, 3650),
    "daily notes": (daily_notes, 3650),
    "Day One entries, each with a photo of 200 kB": (photos, 365),
    "Readwise highlights": (readwise, 2000),
    "Kindle clippings": (kindle, 2000),
    "chapters of an EPUB": (epub, 25),
    "entries and as many highlights, in an export": (export, 3650),
}


class Figures(NamedTuple):
    """What it has cost to import one export, to import it again, and to undo that."""

    seconds: float
    extra_mebibytes: float  # above an idle command's
    seconds_again: float
    seconds_to_undo: float

    def __str__(self):
        first = f"{self.seconds:.1f} s, {self.extra_mebibytes:.0f} MiB"
        return f"{first}; again {self.seconds_again:.1f} s; undone in {self.seconds_to_undo:.1f} s"


def measure(write, count):
    with tempfile.TemporaryDirectory() as scratch, profile_with_starter() as profile:
        path = str(write(Path(scratch), count))
        idle = run_measured(profile, "journal", "stats")
        first = run_measured(profile, "import", path)
        again = run_measured(profile, "import", path)
        undoing = run_measured(profile, "undo")
        return Figures(first.seconds, first.mebibytes - idle.mebibytes, again.seconds, undoing.seconds)


def main():
    for name, (write, count) in KINDS.items():
        usual = measure(write, count)
        large = measure(write, 10 * count)
        ratio = max(big / small for small, big in zip(usual, large, strict=True))
        report(f"{count:,} {name}, ten times", large, usual, f"at most {ratio:.1f}×", "10×", ratio <= 10)


if __name__ == "__main__":
    main()
