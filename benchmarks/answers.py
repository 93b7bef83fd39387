"""How often the evidence reaches a model, on LoCoMo's turns as a journal, through `assistant ask`.

Usage: benchmarks/run answers LOCOMO_FOLDER CLINC_FILE

The general questions are those of CLINC150 that are about the world. A scripted server stands for the model.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import fmean

from benchmarks.common import profile_with_starter, report
from benchmarks.recall import import_as_journal
from scripts.training import clinc
from tests.support.server import ScriptedServer, says

ABOUT_THE_WORLD = set(
    "definition spelling translate nutrition_info calories recipe plug_type vaccines oos".split()
)
GENERAL_A_CONVERSATION = 30
ONE_IN = 4  # of the questions, since each starts a command
COMPARED = 60  # characters of a turn


def sent_with(question, profile, server):
    """What the model was given, or nothing where a command took the question."""
    asked_before = len(server.requests)
    record = json.loads(profile.run("ask", question, "--no-context", "--json"))
    bodies = [request.body for request in server.requests[asked_before:] if request.body]
    return record["cited"], bodies[-1]["messages"][-1]["content"] if bodies else ""


def reaches_the_model(question, texts, profile, server):
    """A long turn may come in part, so its start, middle or end counts."""
    _, sent = sent_with(question["question"], profile, server)
    text = " ".join(texts[question["evidence"][0]].split())
    middle = len(text) // 2
    return any(part in sent for part in (text[:COMPARED], text[middle:][:COMPARED], text[-COMPARED:]))


def measure(file, general):
    """Gives, for one conversation, whether each question's evidence arrived, and each general one had any."""
    data = json.loads(file.read_text())
    texts = {turn["id"]: turn["text"] for turn in data["turns"]}
    single = [each for each in data["questions"] if len(each["evidence"]) == 1][::ONE_IN]
    with profile_with_starter() as profile, closing(ScriptedServer()) as server:
        import_as_journal(profile, data["turns"])
        profile.use_server(server)
        server.routes["/chat/completions"] = says("I see.")
        reached = [reaches_the_model(each, texts, profile, server) for each in single]
        return reached, [bool(sent_with(text, profile, server)[0]) for text in general]


def main(folder, clinc_file):
    about_the_world = [text for intent, text in clinc.read(clinc_file) if intent in ABOUT_THE_WORLD]
    files = sorted(folder.glob("*.json"))
    step = len(about_the_world) // (GENERAL_A_CONVERSATION * len(files))
    general = [about_the_world[::step][number :: len(files)] for number in range(len(files))]
    with ThreadPoolExecutor(len(files)) as pool:  # nothing is timed
        results = list(pool.map(measure, files, general))
    reached = [outcome for of_file, _ in results for outcome in of_file]
    carried = [outcome for _, of_file in results for outcome in of_file]
    for what, outcomes, target, is_met in (
        ("The evidence reaches the model", reached, "≥ 75%", fmean(reached) >= 0.75),
        ("A general question carries any", carried, "≤ 3%", fmean(carried) <= 0.03),
    ):
        report(what, f"{sum(outcomes)} of {len(outcomes)}", "", f"{fmean(outcomes):.1%}", target, is_met)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
