from datetime import UTC, datetime, timedelta
from itertools import count, cycle

from hypothesis import given
from hypothesis import strategies as st

from assistant.base.values import EmotionState
from assistant.core.chats.chat import Chat
from assistant.core.senses.activity import Sample
from assistant.core.senses.emotion.evidence import Signal, joined
from assistant.core.senses.emotion.face import TENSE, Face
from assistant.core.senses.emotion.rhythm import Rhythm
from assistant.core.senses.emotion.store import EmotionSignalStore
from assistant.core.turns.instructions import TONES
from tests.support.server import says

STRESSED, FOCUSED, NEUTRAL = EmotionState


def expression(tension):
    return dict.fromkeys(TENSE, tension / len(TENSE))


def state_of(source):
    return (signal := source.signal()) and signal.state


def frames(observe, *runs):
    for number, tension in runs:
        for _ in range(number):
            observe(None if tension is None else expression(tension))


class Worker:
    """Someone who switches between two applications at a steady pace."""

    def __init__(self, observe):
        self._observe, self._apps, self._app = observe, cycle("ab"), "b"
        self._times = (datetime(2026, 3, 2, tzinfo=UTC) + timedelta(seconds=2 * each) for each in count())

    def work(self, minutes, switch_seconds=None, **seen):
        for step in range(minutes * 30):
            if switch_seconds and step * 2 % switch_seconds == 0:
                self._app = next(self._apps)
            self._observe(Sample(next(self._times), **{"app": self._app} | seen))


def test_rhythm_is_judged_against_the_persons_own():
    for usual_seconds, expected in ((60, STRESSED), (10, NEUTRAL)):
        worker = Worker((rhythm := Rhythm()).observe)
        worker.work(20, usual_seconds)
        assert rhythm.signal() is None
        worker.work(100, usual_seconds)
        worker.work(2, 2)
        assert state_of(rhythm) is NEUTRAL  # one burst
        worker.work(10, 10)
        assert state_of(rhythm) is expected


def test_focus_takes_unbroken_time_and_absence_is_no_evidence():
    for absence in ({"idle_seconds": 400}, {"app": None}):
        worker = Worker((rhythm := Rhythm()).observe)
        worker.work(14)
        assert rhythm.signal() is None
        worker.work(6)
        assert state_of(rhythm) is FOCUSED and "19 minutes" in rhythm.signal().reason
        worker.work(3, **absence)
        assert rhythm.signal() is None


def test_a_face_is_judged_against_its_own_usual_look():
    frames((relaxed := Face()).observe, (100, 0.1), (40, 0.8))
    frames((stern := Face()).observe, (30, 0.8))
    assert (state_of(relaxed), state_of(stern)) == (STRESSED, None)
    frames(stern.observe, (110, 0.8))
    frames(relaxed.observe, (10, None))
    assert (state_of(relaxed), state_of(stern)) == (None, NEUTRAL)


@given(st.floats(0, 1), st.integers(0, 150), st.lists(st.floats(0, 1), max_size=11))
def test_half_a_minute_of_any_expression_is_not_stress(usual, known_frames, moment):
    frames((face := Face()).observe, (known_frames, usual), *((1, each) for each in moment))
    assert state_of(face) is not STRESSED


def test_a_frown_during_focused_work_is_concentration():
    frown, focus, hurry = (
        Signal(STRESSED, 0.5, "Frown."),
        Signal(FOCUSED, 0.6, "Still."),
        Signal(STRESSED, 0.6, "Hurry."),
    )
    assert joined(focus, frown) == focus and joined(None, None) is None
    assert joined(hurry, frown) == Signal(STRESSED, 0.8, "Hurry. Frown.")
    assert joined(Signal(NEUTRAL, 0.5, "Usual."), frown).confidence < frown.confidence


async def test_a_signal_softens_the_tone_and_links_to_its_session(profile, served, core, change, say):
    async def system_prompt():
        served.will(says("Fine."))
        await say("Help", Chat(), core.context.collect())
        return served.last_messages[0][1]

    frames(core.emotions.observe_face, (100, 0.1))
    assert core.emotions.reading is None  # it is off
    await change(emotion__camera=True)
    frames(core.emotions.observe_face, (40, 0.8))
    assert TONES[STRESSED] in await system_prompt()
    await change(llm__is_remote=True)
    assert TONES[STRESSED] not in await system_prompt()
    await change(share__emotion=True)
    assert TONES[STRESSED] in await system_prompt()
    linked = profile.sql("SELECT session_id, state FROM emotion_signals WHERE session_id")
    assert linked == [(1, "STRESSED"), (3, "STRESSED")]
    served.will(says("Fine."))
    profile.run("ask", "Help")
    assert TONES[STRESSED] in served.last_messages[0][1]
    await core.privacy.toggle()
    assert core.emotions.reading is None


async def test_a_correction_holds_and_is_learnt_from_until_it_is_erased(profile, core, change):
    await change(emotion__camera=True)
    frames(core.emotions.observe_face, (100, 0.1), (30, 0.33))
    assert core.emotions.reading.state is STRESSED
    core.emotions.correct(FOCUSED)
    frames(core.emotions.observe_face, (1, 0.9))
    assert core.emotions.reading == Signal(FOCUSED, 1, "You said so.")
    await core.emotions.flush()
    await (restarted := EmotionSignalStore(core.database, core.settings, core.events)).load()
    frames(restarted.observe_face, (30, 0.33))
    assert restarted.reading.state is NEUTRAL
    await core.data.forget(None)
    assert core.emotions.reading is None and profile.sql("SELECT * FROM emotion_signals") == []
    assert not any(profile.column("SELECT count FROM emotion_baselines"))
