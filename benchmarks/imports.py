"""Each importer at a usual size and at ten times that: importing, importing again, and undoing."""

import random
import tempfile
from datetime import date, timedelta
from pathlib import Path

from benchmarks.common import profile_with_starter, report, run_measured
from tests.support.journals import day_one
from tests.support.reading import clipping, write_epub, write_notes, write_zip

CHANCE = random.Random(17)
WORDS = ["".join(CHANCE.choices("abcdefghiklmnoprstuw", k=CHANCE.randint(2, 9))) for _ in range(5000)]


def text(words):
    return " ".join(CHANCE.choices(WORDS, k=words)).capitalize() + "."


def days(count):
    return (date(1920, 1, 1) + timedelta(days=each) for each in range(count))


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
    clippings = (clipping(f"Book {at // 50}", text(40), location=at * 20) for at in range(count))
    return one_file(folder, "My Clippings.txt", "".join(clippings))


def epub(folder, count):
    return write_epub(folder / "book.epub", *(f"<p>{text(100)}</p>" * 25 for _ in range(count)))


def export(folder, count):
    with profile_with_starter() as profile:
        profile.run("import", str(jrnl(folder, count)), str(readwise(folder, count)))
        profile.run("export", str(folder / "export"))
    return folder / "export"


KINDS = {
    "jrnl entries": (jrnl, 3650),
    "daily notes": (daily_notes, 3650),
    "Day One entries, each with a photo of 200 kB": (photos, 365),
    "Readwise highlights": (readwise, 2000),
    "Kindle clippings": (kindle, 2000),
    "chapters of an EPUB": (epub, 25),
    "entries and as many highlights, in an export": (export, 3650),
}


def measure(write, count):
    """Seconds and MiB above an idle command's; and the seconds of importing again, and of undoing."""
    with tempfile.TemporaryDirectory() as scratch, profile_with_starter() as profile:
        path = str(write(Path(scratch), count))
        _, idle = run_measured(profile, "journal", "stats")
        seconds, peak = run_measured(profile, "import", path)
        again, _ = run_measured(profile, "import", path)
        undoing, _ = run_measured(profile, "undo")
        return seconds, peak - idle, again, undoing


def main():
    for name, (write, count) in KINDS.items():
        usual = measure(write, count)
        large = measure(write, 10 * count)
        ratio = max(big / small for small, big in zip(usual, large, strict=True))
        said = [
            "{:.1f} s, {:.0f} MiB; again {:.1f} s; undone in {:.1f} s".format(*it) for it in (large, usual)
        ]
        report(f"{count:,} {name}, ten times", *said, f"at most {ratio:.1f}×", "10×", ratio <= 10)


if __name__ == "__main__":
    main()
