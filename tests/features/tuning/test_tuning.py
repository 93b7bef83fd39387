import random
from datetime import timedelta

import pytest
from sqlcipher3 import dbapi2

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.values import Breakpoint, NudgeOutcome
from assistant.core.extension.knobs import Observation
from assistant.core.nudges.tables import ProactiveMessage
from assistant.features.tuning.service import Tuner
from assistant.features.tuning.trial import try_out
from assistant.features.wellbeing.settings import BREAK_AFTER, THRESHOLD
from assistant.features.writing.settings import PROMPT, TOUCH
from assistant.features.writing.tables import WritingTrial
from tests.support.takers import KNOBS, Person


@pytest.fixture
def react(core):
    """Suggestions by each prompt in turn, of which those by one are taken up."""

    async def react(liked, count=120):
        touches = (list(TOUCH.options) * count)[:count]
        rows = [
            WritingTrial(touch=it, is_taken_up=it == liked, created_at=now() + timedelta(microseconds=at))
            for at, it in enumerate(touches)
        ]
        await core.database.write(lambda db: db.add_all(rows))
        await core.jobs.run_due()
        return core.settings.get(TOUCH)

    return react


async def test_a_proved_change_is_a_version_that_can_be_rolled_back(profile, core, react):
    assert await react("bold", 119) == "even" and await react("bold", 1) == "bold"
    assert await react("light", 90) == "bold"  # the earlier history proposes nothing else
    tuner = Tuner(core.database, core.settings, core.events, core.added.knobs)
    (change,) = await tuner.changes()
    assert "from “As it sees fit” to “Freely”" in change.what and "0% (0 of 20) to 100%" in change.version.why
    await tuner.roll_back()
    assert profile.sql("SELECT id, parent_id FROM agent_versions") == [(1, None), (2, 1)]
    assert await react("bold", 600) != "bold" and await react("bold", 600) != "bold"
    with pytest.raises(dbapi2.IntegrityError, match="cannot be changed"):
        profile.sql("UPDATE agent_versions SET config = '{}'")
    with pytest.raises(InvalidInput, match="not the last standing"):
        await tuner.roll_back(1)


@pytest.mark.parametrize("setting", [{"writing__touch": "even"}, {"tuning__enabled": False}])
async def test_what_the_user_set_is_left_alone(profile, react, change, setting):
    await change(**setting)
    assert await react("bold") == "even" and profile.sql("SELECT 1 FROM agent_versions") == []


async def test_a_version_reaches_only_tunable_settings_that_the_user_has_not_set(profile, core, change):
    config = (
        '{"privacy.mode": true, "share.journal": true, "tools.run_command": "allow", '
        '"writing.touch": "bold", "nudges.break_minutes": 120}'
    )
    await change(writing__touch="light")
    before = {key: core.settings.get(it) for key, it in core.settings.declared.items()}
    profile.sql(
        "INSERT INTO agent_versions (created_at, knob, config, why) VALUES (datetime(), '', ?, '')", config
    )
    await core.settings.load()
    assert {key for key, it in core.settings.declared.items() if core.settings.get(it) != before[key]} == {
        BREAK_AFTER.key
    }
    tunable = {each for each in core.settings.declared.values() if each.is_tunable}
    assert tunable == {each for knob in KNOBS for each in knob.settings}


async def test_a_break_is_offered_later_where_early_offers_are_dismissed(profile, core):
    chance, words = random.Random(0), dict.fromkeys(("fingerprint", "title", "text", "why"), "")
    rows = [
        ProactiveMessage(
            trigger="long_stretch",
            shown_at=now() - timedelta(hours=at),
            breakpoint=Breakpoint.LULL,
            is_question=False,
            offer={"measure": (minutes := chance.uniform(90, 140))},
            outcome=NudgeOutcome.ACCEPTED if minutes > 110 else NudgeOutcome.DISMISSED,
            **words,
        )
        for at in range(120)
    ]
    await core.database.write(lambda db: db.add_all(rows))
    await core.jobs.run_due()
    assert core.settings.get(BREAK_AFTER) == 110
    assert profile.json("tuning", "rollback")[0]["config"] == {BREAK_AFTER.key: 90}


def test_later_history_decides_and_falling_silent_is_no_gain():
    def history(liked):
        return [Observation("", it == liked, (it,)) for it in list(TOUCH.options) * 30]

    assert try_out(PROMPT, ("even",), [("bold",)], history("bold"), history("even")).values is None
    few = [Observation("", True, (125,))] * 15 + [Observation("", at % 2 == 0, (95,)) for at in range(100)]
    assert try_out(THRESHOLD, (90,), [(120,)], few, few).values is None


def test_simulated_people_take_more_up_and_random_ones_change_little():
    tuned, fixed = (
        sum(Person(it, True).live(knob, 365, tunes)[0] for it in range(8) for knob in KNOBS)
        for tunes in (True, False)
    )
    assert tuned > fixed
    assert sum(any(Person(it, False).live(knob, 365, True)[1] for knob in KNOBS) for it in range(40)) <= 2
