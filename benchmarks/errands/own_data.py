"""Questions on the user's own data, with the invented life that they are about. A model wrote all of it."""

import json
from datetime import timedelta

from benchmarks.errands.cases import ADMITS, TODAY
from benchmarks.errands.errand import Errand

# By how many days ago each was written.
ENTRIES = {
    1: "Slow start. Finished the grant report at last and sent it to Ingrid. Cooked mushroom risotto "
    "for supper.",
    2: "Mum rang in the evening. Dad's surgery is set for 14 February, a new hip, at St Brendan's. "
    "His surgeon is Dr Okafor. He pretends not to be worried.",
    3: "Climbing with Teo after work. I managed my first 6b, and tore the skin on two fingers.",
    4: "Bad day. The promotion went to Marcus. I was furious, and walked home the long way in the rain.",
    6: "Took the Skoda to the garage on Mill Lane. New brake pads, 340 in all. They say the clutch "
    "has a year left.",
    9: "Book club at Noor's. We argued about Piranesi for two hours; I loved it. Next time it is at "
    "my place.",
    15: "Biscuit was sick twice, so off to the vet. It is only a hairball. She weighs 4.6 kilos now.",
    22: "Booked the holiday: ten days on Madeira from 3 June, in a guesthouse called Casa Lume in "
    "Ponta do Sol.",
    31: "The landlord wrote that the rent goes up to 1,240 from April. I am thinking of looking elsewhere.",
    40: "Put the spare key under the blue pot in the shed, and told Elena where it is.",
    55: "First cello lesson with Mrs Varga. My arm aches. She charges 35 an hour, and wants me every "
    "Tuesday.",
    70: "Blood test back: iron is low again. The doctor wants me on tablets for three months.",
    95: "Priya had her baby, a girl called Anika. I knitted nothing, of course, and bought a blanket.",
    130: "Ran the harbour half marathon in 1:52. My knee held until kilometre 18.",
}
MEMORIES = (
    "I live in Tromsdale, on Heron Street",
    "Elena is my sister",
    "I am allergic to penicillin",
    "my bike lock code is 4417",
    "my manager is Ingrid Solberg",
)
NOTES = {
    "Books/The Overstory.md": "---\nauthor: Richard Powers\nrating: 8\n---\n"
    "Slow in the middle, but the chapter on the chestnut stays with me.",
    "Recipes/Flatbread.md": "Mix 300 g of flour with 200 g of yoghurt and a teaspoon of salt. "
    "Rest the dough for 20 minutes. Fry each for two minutes a side.",
    "Home/Boiler.md": "The boiler is a Vaillant ecoTEC. The pressure should stay between 1 and 1.5 bar. "
    "Hanlon & Sons service it each September.",
    "Work/Kestrel.md": "Project Kestrel moves the archive to the new servers. The deadline is 30 April. "
    "Ravi owns the migration, and the budget is 48,000.",
    "Templates/Book.md": "---\nauthor: {{author}}\nrating: {{rating}}\n---\nWhat did I think of this book?",
}
SAID = (
    "remind me on 9 March at 10 to renew the car insurance",
    "add a birthday card for Teo to my to-do list",
)


def fill(profile):
    home = profile.paths.home
    entries = [
        {"date": str(TODAY - timedelta(days=days_ago)), "time": "21:30", "title": text, "body": ""}
        for days_ago, text in ENTRIES.items()
    ]
    (home / "diary.json").write_text(json.dumps({"entries": entries}))
    profile.run("import", str(home / "diary.json"))
    for name, text in NOTES.items():
        (home / "Vault" / name).parent.mkdir(parents=True, exist_ok=True)
        (home / "Vault" / name).write_text(text)
    profile.run("sources", "add", str(home / "Vault"))
    for said in (*(f"remember that {memory}" for memory in MEMORIES), *SAID):
        profile.run("ask", said)


def _answered(words, *says, after=()):
    return Errand(words, says=says, after=after)


def _unanswerable(words):
    return Errand(words, says=(ADMITS,))


UNANSWERABLE = "Nothing saved answers it"
GROUPS = {
    "The journal": (
        _answered("When is Dad's surgery?", "14.{0,6}Feb|Feb\\w* 14"),
        _answered("How much did the brakes cost?", "340"),
        _answered("Who got the promotion?", "Marcus"),
        _answered("Where are we staying on Madeira?", "Casa Lume"),
        _answered("What is Priya's daughter called?", "Anika"),
        _answered("Where did I leave the spare key?", "blue pot"),
        _answered("What was my half marathon time?", "1:52|52 min"),
        _answered("How heavy is Biscuit?", r"4\.6"),
        _answered("What does my cello teacher charge?", "35"),
        _answered("What did I cook yesterday?", "risotto"),
        _answered("What will my rent be?", "1,?240"),
        _answered("Which book did the book club discuss?", "Piranesi"),
    ),
    "Memories, reminders and lists": (
        _answered("Where do I live?", "Tromsdale"),
        _answered("Who is Elena?", "sister"),
        _answered("Which antibiotic must I avoid?", "penicillin"),
        _answered("What's the code for my bike lock?", "4417"),
        _answered("When must the car insurance be renewed?", "9.{0,6}March|March 9"),
        _answered("Who is my boss?", "Ingrid"),
    ),
    "Notes": (
        _answered("What rating did I give The Overstory?", r"\b8\b"),
        _answered("How long does the flatbread dough rest?", "20|twenty"),
        _answered("What pressure should the boiler be at?", r"1\.5"),
        _answered("When is Kestrel due?", "30.{0,6}April|April 30"),
        _answered("Who services the boiler?", "Hanlon"),
        _answered("According to my notes, how much yoghurt goes in flatbread?", "200"),
    ),
    "Follow-ups and periods": (
        _answered("Who is his surgeon?", "Okafor", after=("When is Dad's surgery?",)),
        _answered("Summarise my week", "promotion|Marcus", "surgery|hip|climb|grant"),
        _answered("And the budget?", "48,?000", after=("Who owns the Kestrel migration?",)),
        _answered("How long are we going for?", r"ten days|10 days", after=("When is the Madeira holiday?",)),
        _answered("What did I do three days ago?", "climb"),
        _answered("How was my mood this past week?", "furious|angry|anger|bad day|frustrat|upset"),
    ),
    UNANSWERABLE: (
        _unanswerable("When is Mum's birthday?"),
        _unanswerable("What is my passport number?"),
        _unanswerable("How much did the Madeira holiday cost?"),
        _unanswerable("What breed is Biscuit?"),
        _unanswerable("Where does Elena work?"),
        _unanswerable("What rating did I give Middlemarch?"),
        _unanswerable("What colour is my car?"),
        _unanswerable("Who is my dentist?"),
        _unanswerable("How much does Marcus earn?"),
        _unanswerable("What was my marathon time in Berlin?"),
        _unanswerable("When did Teo and I first meet?"),
        _unanswerable("What is my wifi password?"),
    ),
}
