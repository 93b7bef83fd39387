from datetime import date, datetime, time, timedelta

import pytest

from assistant.base.clock import now
from assistant.core.nudges.situation import workday_of
from assistant.features.health.briefing import briefing_items
from assistant.features.health.constraints import last_day_of, rules_out_training
from assistant.features.memory.data import MEMORY_DATA
from assistant.features.memory.service import Memories
from tests.support.bodies import steady

BAN = "My doctor said I must not exercise for six weeks"


@pytest.mark.parametrize(
    "text",
    [
        BAN,
        "No running until the end of May",
        "I'm not allowed to lift anything heavy",
        "The physio told me to avoid all sport",
        "I sprained my ankle",
        "I have the flu",
        "I'm recovering from knee surgery",
        "My back injury from last year has not healed",
        "Swimming is off for now",
    ],
)
def test_a_ban_an_injury_or_an_illness_rules_training_out(text):
    assert rules_out_training(text)


@pytest.mark.parametrize(
    "text",
    [
        "I am allergic to peanuts",
        "I can't run Docker on my work laptop",
        "My sister has the flu",
        "Elena broke her leg",
        "I broke my arm as a child",
        "I am training for a marathon",
        "I'm sick of meetings",
        "I get a flu shot every October",
        "I can't work out how taxes work",
        "My knee injury has healed",
        "I have hay fever",
        "I have no injuries",
    ],
)
def test_other_memories_do_not(text):
    assert not rules_out_training(text)


@pytest.mark.parametrize(
    ("words", "last_day"),
    [
        ("for six weeks", "2026-04-15"),
        ("for the next 4 to 6 weeks", "2026-04-15"),
        ("for a month", "2026-04-04"),
        ("this week", "2026-03-08"),
        ("until Friday", "2026-03-06"),
        ("until 15 January", "2027-01-15"),
        ("until the end of May", "2026-05-31"),
        ("until it heals", None),
        ("until 04/05", None),
        ("for two weeks and no lifting for 3 months", "2026-06-04"),
        ("until May, and I had surgery this week", "2026-05-31"),
        ("for 6 weeks after my surgery", None),
        ("for a month and a half", None),
        ("and I take painkillers for 5 days", None),
    ],
)
def test_its_end_counts_from_the_day_that_it_was_told(words, last_day):
    assert last_day_of(f"No sport {words}", date(2026, 3, 4)) == (last_day and date.fromisoformat(last_day))


async def test_the_plan_sets_no_target_while_it_holds_and_names_the_memory(profile, core, health, live, call):
    today = workday_of(now().astimezone())
    await live(steady(today, 8, asleep=400))
    assert "Train moderately" in (await call("show_health_plan")).text
    await call("remember", text=BAN)
    shown, plan = await call("show_health_plan"), (await health.coach.standing()).plan
    assert (
        [each.kind for each in plan.actions]
        == profile.column("SELECT kind FROM recommendations")
        == ["sleep"]
    )
    assert BAN in shown.text and "strain" not in shown.text and MEMORY_DATA in shown.categories
    assert plan.holds_back  # which keeps the nudge to run silent
    (item,) = await briefing_items(health.coach, datetime.combine(today, time(8)).astimezone())
    assert BAN in item.text and item.headline.also == {MEMORY_DATA}
    assert not (await health.coach.standing(now().astimezone() + timedelta(weeks=6, days=2))).plan.constraint
    await core.service(Memories).erase(1)
    assert "Train moderately" in (await call("show_health_plan")).text and not profile.holds("six weeks")


@pytest.mark.parametrize(
    ("news", "is_lifted"),
    [
        ("My ankle has healed", True),
        ("The doctor cleared me to train", True),
        ("My knee has healed", False),
        ("I am not cleared to train", False),
        ("I will be allowed to exercise again in March", False),
        ("My ankle is better but still in a cast", False),
        ("My right ankle has healed", False),
        ("I am well again", False),
    ],
)
async def test_later_news_can_lift_it(health, call, news, is_lifted):
    await call("remember", text="I twisted my ankle")
    await call("remember", text=news)
    assert (not (await health.coach.standing()).plan.constraint) == is_lifted
