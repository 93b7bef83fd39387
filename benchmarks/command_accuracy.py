"""`assistant route` on a split of CLINC150. Usage: benchmarks/run command_accuracy FILE.tsv"""

import json
import sys
from pathlib import Path

from benchmarks.common import profile_with_starter, report
from scripts.training import clinc


def routes_of(sentences):
    with profile_with_starter(is_lived_in=True) as profile:
        printed = profile.run("route", "--json", stdin="".join(f"{text}\n" for _, text in sentences))
    return [json.loads(line) for line in printed.splitlines()]


def main(file):
    sentences = clinc.read(file)
    routes = routes_of(sentences)
    score = clinc.score(sentences, [route["tool"] for route in routes])
    right = score.in_scope - len(score.missed)
    report(
        "Right tool", f"{right} of {score.in_scope}", "", f"{score.right:.1%}", "≥ 93%", score.right >= 0.93
    )
    fired = f"{len(score.fired)} of {score.others}"
    report("False firing", fired, "", f"{score.false_firing:.2%}", "≤ 0.5%", score.false_firing <= 0.005)

    pairs = zip(sentences, routes, strict=True)
    reached = [route for (intent, _), route in pairs if clinc.is_right(intent, route["tool"])]
    asks = sum(bool(route["question"]) for route in reached)
    handed_over = sum(bool(route["to_model"]) for route in reached)
    print(f"Of the {right}, {asks} ask for an argument, and {handed_over} leave it to the model.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
