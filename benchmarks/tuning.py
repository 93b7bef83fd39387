"""Self-tuning on simulated people, over a year each."""

from statistics import fmean

from benchmarks.common import report
from tests.support.takers import KNOBS, Person

PEOPLE = 200
RANDOM_RUNS = 1000
DAYS = 365


def outcomes(knob, *, tunes):
    return [Person(number, has_taste=True).live(knob, DAYS, tunes) for number in range(PEOPLE)]


def report_take_up(knob):
    tuned = outcomes(knob, tunes=True)
    ours = fmean(outcome.take_up for outcome in tuned)
    before = fmean(outcome.take_up for outcome in outcomes(knob, tunes=False))
    changed = f"changed for {fmean(outcome.changes > 0 for outcome in tuned):.0%}"
    report(f"Take-up: {knob.title}", f"{ours:.1%}", f"{before:.1%}", changed, "higher", ours > before)


def has_any_change(person):
    return any(person.live(knob, DAYS, tunes=True).changes for knob in KNOBS)


def main():
    for knob in KNOBS:
        report_take_up(knob)
    people = (Person(PEOPLE + number, has_taste=False) for number in range(RANDOM_RUNS))
    share = fmean(map(has_any_change, people))
    report("Random feedback: runs with any change", f"{share:.1%}", "", "", "5%", share <= 0.05)


if __name__ == "__main__":
    main()
