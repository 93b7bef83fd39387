"""Says what the day's plan means for each of the user's goals."""

import re
from dataclasses import replace
from datetime import date

from assistant.base.text import count_text, one_line
from assistant.base.wordings import table
from assistant.features.health.days import DAY, Days, Exercise, Sport, days_up_to
from assistant.features.health.goals import RECENT, WORDINGS, Goals, TrainingGoal, WeightGoal
from assistant.features.health.plan import HealthPlan, Zone
from assistant.features.health.units import Units

QUOTED_LENGTH = 100
_SPORTS = {"run": Sport.RUN, "walk": Sport.WALK}  # which are known in all of WHOOP's languages


def toward_goals(plan: HealthPlan, goals: Goals, days: Days) -> HealthPlan:
    """The plan with a line for each goal. While training is ruled out, none speaks of training."""
    lines = []
    if plan.zone and not plan.constraint:
        lines += [_training_line(plan, goal, days) for goal in goals.training.values()]
    if goals.weight:
        lines.append(_weight_line(goals.weight, days, plan.date))
    return replace(plan, goal_lines=tuple(line for line in lines if line))


def _toward(told: str, line: str) -> str:
    return f"For your goal, “{one_line(told, QUOTED_LENGTH).rstrip('.')}”: {line}"


def _training_line(plan: HealthPlan, goal: TrainingGoal, days: Days) -> str:
    week = days_up_to(days, plan.date, plan.date.weekday() + 1)
    done_on = [day.date for day in week if any(_is_a(goal.session, workout) for workout in day.exercise)]
    if goal.a_week and len(done_on) >= goal.a_week:
        return _toward(goal.told, f"this week is done, with {count_text(len(done_on), goal.session)}.")
    sentences = []
    if plan.date in done_on:
        sentences.append(f"today's {goal.session} is done.")
    else:
        sentences.append(_session_of_the_day(plan, goal, days))
    if goal.a_week:
        sentences.append(f"So far this week: {len(done_on)} of {goal.a_week}.")
    return _toward(goal.told, " ".join(sentences))


def _session_of_the_day(plan: HealthPlan, goal: TrainingGoal, days: Days) -> str:
    if plan.zone is Zone.RED or plan.is_past_target:
        return f"leave the {goal.session} for another day."
    yesterday = days.get(plan.date - DAY)
    follows_one = yesterday and any(_is_a(goal.session, workout) for workout in yesterday.exercise)
    if plan.zone is Zone.YELLOW or plan.holds_back or (follows_one and not goal.a_week):
        return f"an easy {goal.session} fits today."
    if goal.a_week:
        return f"today is a good day for a {goal.session}."
    return f"today is a day for your long or fast {goal.session}."


def _is_a(session: str, workout: Exercise) -> bool:
    if session == "workout":
        return workout.sport is not Sport.WALK
    if workout.sport is _SPORTS.get(session):
        return True
    return bool(re.search(rf"\b(?:{table(WORDINGS, 'sessions')[session]})\b", workout.name.lower()))


def _weight_line(goal: WeightGoal, days: Days, today: date) -> str:
    """Empty without a recent weight."""
    weights = [day.weight_kg for day in days_up_to(days, today, RECENT.days) if day.weight_kg]
    if not weights:
        return ""
    latest = weights[-1]
    start = goal.start_kg or latest
    target = start + goal.kg if goal.is_change else goal.kg
    in_words = Units(goal.is_in_pounds).weight_text
    is_reached = latest <= target if target < start else latest >= target
    if is_reached:
        return _toward(goal.told, f"at {in_words(latest)}, you are there.")
    return _toward(goal.told, f"{in_words(abs(target - latest))} to go, from {in_words(latest)}.")
