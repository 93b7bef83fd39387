"""Two invented weeks of a journal, from Monday 4 March 2030 on."""

import io
import json
from datetime import date, timedelta

from PIL import Image

from tests.support.reading import write_zip

MONDAY = date(2030, 3, 4)
DAYS = [
    "The deadline at work moved up and I am so worried about it. I stayed up late again. "
    "Tomorrow I will ask Priya for help.",
    "Slept badly. Went for a run before the office and felt proud of that.",
    "I wanted to call my sister, but I kept scrolling instead. I felt guilty afterwards.",
    "The demo went well and I felt relieved! Dinner with friends at the Lebanese place.",
    "Exhausted. Three meetings about the budget. I need to book the dentist.",
    "Took a long walk along the river. I was so happy to see the first swallows.",
    "Baked sourdough and read a novel in the garden.",
    "Back at work, and I feel anxious about the release. Worked late.",
    "Went for a run in the rain. My knee has a strange pain.",
    "Argued with my landlord about the rent. I was furious.",
    "Couldn't sleep. Worried about money.",
    "The release is out. I am grateful to the whole team.",
    "Piano lesson, and lunch with Mum. A quiet, good day.",
    "Part of me wants to move to the coast, and part of me is scared of it.",
]


def as_jrnl(first=MONDAY, days=DAYS):
    return "\n".join(f"[{first + timedelta(days=at)} 09:15:00 PM] {text}\n" for at, text in enumerate(days))


def day_one(*entries):
    return json.dumps({"metadata": {"version": "1.0"}, "entries": entries})


def photo(colour="teal", size=(640, 400)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "JPEG")
    return file.getvalue()


def write_day_one(file, text="Her first steps\\!\n\n![](dayone-moment://AB12)", **fields):
    """A zip of one entry, with a tag, a place and a photo."""
    entry = {
        "uuid": "A1",
        "creationDate": "2026-03-08T04:30:45Z",
        "timeZone": "America/New_York",
        "text": text,
        "tags": ["family"],
        "location": {"placeName": "Prospect Park", "localityName": "Brooklyn"},
        "photos": [{"identifier": "AB12", "md5": "9f3c", "type": "jpeg"}],
    }
    return write_zip(file, {"Journal.json": day_one(entry | fields), "photos/9f3c.jpeg": photo()})
