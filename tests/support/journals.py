"""Two invented weeks of a journal, from Monday 4 March 2030 on."""

from datetime import date, timedelta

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
