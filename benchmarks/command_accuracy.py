"""`assistant route` on the development splits of CLINC150 and TOPv2.

Usage: benchmarks/run command_accuracy FOLDER, which has clinc-dev.tsv and top-dev.tsv.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from benchmarks.common import profile_with_starter, report
from scripts.declared import declared_core
from scripts.training import clinc, top

RIGHT = "right"
DECLINED = "declined"
WRONG = "silently wrong"


def routes_of(profile, texts):
    printed = profile.run("route", "--json", stdin="".join(f"{text}\n" for text in texts))
    return [json.loads(line) for line in printed.splitlines()]


def has_no_question(route):
    return not (route["question"] or route["to_model"] or route["problem"])


def verdict(is_right, route, changing_tools):
    """Silently wrong is another tool that would change something with no question."""
    if is_right:
        return RIGHT
    return WRONG if route["tool"] in changing_tools and has_no_question(route) else DECLINED


def report_three(what, verdicts, *, least_right, most_wrong):
    total = verdicts.total()
    shares = {name: verdicts[name] / total for name in (RIGHT, DECLINED, WRONG)}
    counts = ", ".join(f"{verdicts[name]} {name}" for name in shares)
    figures = ", ".join(f"{share:.1%}" for share in shares.values())
    is_met = shares[RIGHT] >= least_right and shares[WRONG] <= most_wrong
    report(what, f"{counts} of {total}", "", figures, f"≥ {least_right:.0%}, ≤ {most_wrong:.0%}", is_met)


def tell_how_many_ask(right_routes):
    asks = sum(bool(route["question"]) for route in right_routes)
    handed_over = sum(route["to_model"] for route in right_routes)
    print(f"Of the {len(right_routes)} right, {asks} ask first, and {handed_over} leave it to the model.")


def measure_top(profile, file, changing_tools):
    requests = [request for request in top.read(file) if request.scope]
    pairs = list(zip(requests, routes_of(profile, [request.text for request in requests]), strict=True))
    verdicts = Counter(verdict(each.is_right(route["tool"]), route, changing_tools) for each, route in pairs)
    report_three("TOPv2", verdicts, least_right=0.9, most_wrong=0.01)
    tell_how_many_ask([route for request, route in pairs if request.is_right(route["tool"])])


def measure_clinc(profile, file, changing_tools):
    sentences = clinc.read(file)
    routes = routes_of(profile, [text for _, text in sentences])
    pairs = [(intent, route) for (intent, _), route in zip(sentences, routes, strict=True)]
    ours = [
        (clinc.is_right(intent, route["tool"]), route) for intent, route in pairs if intent in clinc.IN_SCOPE
    ]
    verdicts = Counter(verdict(is_right, route, changing_tools) for is_right, route in ours)
    report_three("CLINC150's commands", verdicts, least_right=0.96, most_wrong=1)
    tell_how_many_ask([route for is_right, route in ours if is_right])
    score = clinc.score(sentences, [route["tool"] for route in routes])
    fired = f"{len(score.fired)} of {score.others}"
    report(
        "Its other sentences", fired, "", f"{score.false_firing:.2%}", "≤ 0.3%", score.false_firing <= 0.003
    )


def main(folder):
    changing_tools = {name for name, tool in declared_core().executor.tools.items() if tool.traits.changes}
    with profile_with_starter(is_lived_in=True) as profile:
        measure_top(profile, folder / "top-dev.tsv", changing_tools)
        measure_clinc(profile, folder / "clinc-dev.tsv", changing_tools)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
