import asyncio
import json
from contextlib import closing
from datetime import timedelta

import pytest
from sqlcipher3 import dbapi2

from assistant.base.clock import now
from assistant.base.errors import Refused, StorageError
from assistant.base.values import Permission, PermissionStatus
from assistant.core.popups import Popup
from assistant.core.senses.activity import Sample
from assistant.features.library.service import Library
from assistant.features.meetings import summing_up
from assistant.features.meetings.note import Kind
from assistant.features.meetings.offer import Offer
from assistant.features.meetings.openings import read_opening
from assistant.features.meetings.service import Meetings
from assistant.inference.speech.scribe import Said
from tests.support.server import says
from tests.support.sound import play

CALL = [
    (True, "Morning! What does the crane cost?"),
    (False, "The crane costs 900 pounds a day, and the quay is closed until June."),
    (True, "So we build the wall in July. Could you get the permit from the harbour office?"),
    (False, "Yes, that is fine."),
    (True, "And I'll send the drawings by Friday."),
]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("assistant.store.connection.BUSY_SECONDS", 0.1)


@pytest.fixture
def meetings(core):
    return core.service(Meetings)


@pytest.fixture
def held(core, meetings):
    async def held(call=CALL, notes="crane price?"):
        meeting = await meetings.book.begin("Quay", ["Ines Okafor"], now())
        await meetings.book.add(
            meeting.id, [Said(is_mine, 10 * at, text) for at, (is_mine, text) in enumerate(call)]
        )
        await meetings.book.change(meeting.id, ended_at=now(), notes=notes)
        await core.jobs.run_due()
        assert await core.jobs.failures() == []
        return await meetings.book.note(meeting.id)

    return held


def reads(server, readings):
    """Has the model answer each turn that holds one of the words with its kind and note."""

    def reply(request):
        turn = request.body["messages"][-1]["content"].partition("Turn: ")[2]
        kind, note = next((each for words, each in readings.items() if words in turn), ("chat", ""))
        return says(json.dumps({"kind": kind, "note": note}))

    server.routes["/completions"] = reply


def points(note, kind):
    return [(point.words, point.seconds) for point in note.of_kind(kind)]


async def test_with_no_model_there_are_notes_transcript_and_action_items(core, held, change):
    await change(llm__provider="none")
    note = await held()
    assert [(point.kind, point.words) for point in note.points] == [(Kind.ACTION, f"Me: {CALL[-1][1]}")]
    assert "crane price?" in note.as_text() and "00:10  Them: The crane costs" in note.as_text()
    [offer] = await core.service(Library).actions.waiting()
    assert (offer.item.owner, offer.item.due, offer.document.title) == ("Me", "friday", "Quay")


async def test_a_model_writes_what_was_said_each_with_its_moment(served, core, held):
    reads(
        served,
        {
            "900 pounds": ("fact", "The crane costs 900 pounds a day."),
            "permit": ("request", "Get the permit from the harbour office."),
            "drawings": ("promise", "Send the drawings by Friday."),
        },
    )
    note = await held()
    assert points(note, Kind.SUMMARY) == [("The crane costs 900 pounds a day.", 10)]
    assert points(note, Kind.DECISION) == [("“So we build the wall in July.”", 20)]
    assert points(note, Kind.ACTION) == [
        ("Them: Get the permit from the harbour office.", 20),
        ("Me: Send the drawings by Friday.", 40),
    ]
    offers = await core.service(Library).actions.waiting()
    assert [offer.words for offer in offers] == [each.words for each in note.of_kind(Kind.ACTION)]


@pytest.mark.parametrize(
    "wrong", ["The hosting bill is 9,400 dollars a month.", "The hosting bill was $6 in the autumn."]
)
async def test_a_figure_that_the_model_gets_wrong_stands_in_the_speakers_words(served, held, wrong):
    said = "Then there is the hosting bill. It is 8,400 dollars a month, and it was six in the autumn."
    reads(served, {"hosting": ("fact", wrong)})
    assert points(await held([(False, said)], notes=""), Kind.SUMMARY) == [(f"“{said}”", 0)]


@pytest.mark.parametrize("kind", ["promise", "request", "decision"])
async def test_what_nobody_said_is_left_out(served, held, kind):
    reads(served, {"quay": (kind, "Ask Omar to open the quay by Monday.")})
    assert (await held(CALL[:2], notes="")).points == []


async def test_the_model_needs_no_english(served, held):
    call = [
        (True, "Sollen wir die Mauer erst im Juli bauen?"),
        (False, "Ja, gern."),
        (True, "Dann schicke ich Ihnen bis Freitag die Zeichnungen."),
    ]
    reads(
        served,
        {
            "Ja": ("decision", "Die Mauer im Juli bauen."),
            "Freitag": ("promise", "Die Zeichnungen bis Freitag schicken."),
        },
    )
    note = await held(call, notes="")
    assert [(point.kind, point.words) for point in note.points] == [
        (Kind.DECISION, "Die Mauer im Juli bauen."),
        (Kind.ACTION, "Me: Die Zeichnungen bis Freitag schicken."),
    ]


async def test_a_request_that_is_refused_is_no_action_item(served, held):
    call = [
        (True, "Lend us the crane for the week."),
        (False, "Sorry, the crane is booked all year."),
    ]
    reads(served, {"Lend": ("request", "Lend the crane for the week."), "Sorry": ("refusal", "")})
    assert (await held(call, notes="")).points == []


async def test_a_decision_that_is_gone_back_on_is_left_out(served, held):
    reads(served, {"hire": ("decision", "Hire two cranes."), "stick": ("decision", "Stick with one crane.")})
    call = [
        (True, "Right, let's hire two cranes for the harbour wall."),
        (False, "The quay will not carry that much weight, I am afraid."),
        (True, "Then two is impossible. We stick with one crane."),
    ]
    assert points(await held(call, notes=""), Kind.DECISION) == [("Stick with one crane.", 20)]


async def test_where_the_model_has_nothing_on_a_note_the_speakers_words_stand(served, held):
    reads(served, {})
    assert points(await held(notes="quay closed?"), Kind.SUMMARY) == [(f"“{CALL[1][1]}”", 10)]


async def test_forgetting_the_last_minutes_takes_a_meeting_that_ran_into_them(profile, held, change):
    await change(llm__provider="none")
    await held()
    for table in ("meetings", "source_documents", "sources"):
        profile.sql(f"UPDATE {table} SET created_at = datetime('now', '-1 hour')")
    profile.run("erase", "--last", "15m", "--saves-too", "--yes")
    assert not profile.holds("harbour office")


async def test_a_long_meeting_is_read_in_parts_that_leave_no_turn_out(served, held):
    reads(served, {})
    turn_count = 2 * summing_up.TURNS_IN_A_PART + 1
    call = [(at % 2 == 0, f"Point number{at} is about the long harbour wall.") for at in range(turn_count)]
    note = await held(call)
    read = [request.body["messages"][-1]["content"].partition("Turn: ")[2] for request in served.requests]
    assert note.meeting.is_summed_up
    assert read == [text for _, text in call]


async def test_no_meeting_goes_to_a_model_elsewhere_unless_allowed(served, held, change):
    await change(llm__is_remote=True)
    assert not (await held()).meeting.is_summed_up and served.requests == []


async def test_a_spoken_or_typed_secret_is_masked_in_the_library(profile, held, change):
    await change(llm__provider="none")
    await held([(False, "The password is Tr0ub4dor&3 for now.")], notes="password: c0rrect-h0rse!")
    stored = " ".join(profile.column("SELECT text FROM source_passages UNION SELECT text FROM meeting_lines"))
    assert "Tr0ub4dor" not in stored and "c0rrect" not in stored


@pytest.mark.parametrize("command", [("meetings", "delete"), ("sources", "remove")])
async def test_erasing_it_or_its_source_leaves_nothing(profile, held, change, command):
    await change(llm__provider="none")
    await held()
    profile.run(*command, "1", "--yes")
    assert profile.json("meetings", "list") == [] and not profile.holds("harbour office")


async def test_a_meeting_comes_back_from_an_export_once(profile, held, change, tmp_path):
    await change(llm__provider="none")
    await held()
    before = profile.run("meetings", "show", "1")
    profile.run("export", str(tmp_path / "export"))
    profile.run("meetings", "delete", "1", "--yes")
    for _ in range(2):
        profile.run("import", str(tmp_path / "export"))
    [meeting] = profile.json("meetings", "list")
    assert profile.run("meetings", "show", str(meeting["id"])) == before


def test_a_recording_becomes_a_meeting_once_and_can_be_taken_back(profile, clip, tmp_path):
    file = tmp_path / "Site visit.wav"
    file.write_bytes(clip("I will order the glass tomorrow morning.").read_bytes())
    reports = [profile.json("import", str(file))[0] for _ in range(2)]
    assert [(each["kind"], each["added"], each["unchanged"]) for each in reports] == [
        ("meeting", 1, 0),
        ("meeting", 0, 1),
    ]
    [note] = profile.json("meetings", "show", "1")
    assert note["title"] == "Site visit" and note["lines"][0]["speaker"] is None
    assert "order the glass" in note["action_items"][0]["text"]
    profile.run("undo", "--import", "1", "--yes")
    assert profile.json("meetings", "list") == [] and profile.column("SELECT text FROM source_passages") == []
    file.write_bytes(b"RIFF but no sound")
    assert "not an audio file" in profile.attempt("import", str(file)).stderr


async def test_a_withdrawn_permission_is_not_given_back_by_asking(core, meetings):
    await core.permissions.record(Permission.MEETINGS, PermissionStatus.DENIED)
    for start in (meetings.start, meetings.set_off):
        with pytest.raises(Refused, match="under Senses"):
            await start()
    assert await meetings.book.all() == []


async def test_with_the_microphone_forbidden_nothing_is_recorded(core, meetings):
    await core.permissions.record(Permission.MIC, PermissionStatus.DENIED)
    with pytest.raises(Refused, match="microphone is switched off"):
        await meetings.start()
    assert await meetings.book.all() == [] and not meetings.are_being_taken()


@pytest.mark.linux
async def test_a_locked_file_loses_no_words_and_ends_no_call(impatient, clip, meetings, profile, eventually):
    taking = await meetings.start()
    with closing(dbapi2.connect(profile.paths.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await asyncio.to_thread(play, clip("I will order the glass tomorrow morning."))
        await eventually(lambda: "is not being saved" in meetings.taking.trouble)
        await asyncio.to_thread(play, clip("The ladder is in the garage."))
        with pytest.raises(StorageError, match="waits in memory"):
            await meetings.stop_for_a_command()
        await eventually(lambda: not meetings.taking.is_listening)
    await eventually(lambda: meetings.taking is None)
    text = (await meetings.book.note(taking.meeting_id)).as_text()
    assert "glass" in text and "garage" in text


@pytest.mark.parametrize(
    ("limit", "why"),
    [
        ("writer.QUIET_SECONDS", "nobody had spoken"),
        ("writer.LONGEST_SECONDS", "eight hours"),
        ("capture.ASLEEP_SECONDS", "slept"),
        ("capture.LONGEST_BACKLOG_SECONDS", "behind"),
    ],
)
async def test_past_a_limit_the_notes_end_and_say_why(clip, meetings, monkeypatch, limit, why):
    taking = await meetings.start()
    monkeypatch.setattr(f"assistant.features.meetings.{limit}", 0)
    await meetings.recorder.until_ended()
    note = await meetings.book.note(taking.meeting_id)
    assert note.meeting.ended_at and why in note.remarks[-1][1]


@pytest.mark.parametrize(
    ("text", "tool"),
    [
        ("Take meeting notes", "take_meeting_notes"),
        ("record this call.", "take_meeting_notes"),
        ("stop taking notes", "stop_meeting_notes"),
        ("Did you record this call?", None),
        ("remind me to take meeting notes", None),
    ],
)
def test_only_a_whole_request_begins_notes(text, tool):
    call = read_opening(text)
    assert (call and call.name) == tool


async def test_a_call_is_offered_once_and_only_where_that_is_switched_on(core):
    assert not any(
        each.is_on()
        for each in core.added.followers
        if isinstance(getattr(each.observe, "__self__", None), Offer)
    )
    popups = []
    core.events.subscribe(lambda event: isinstance(event, Popup) and popups.append(event))
    offer = Offer(core.events, lambda: False)
    counts = []
    for minute, app, title in [
        (0, "code", "a.py"),
        (1, "zoom", "Zoom Meeting"),
        (5, "code", "a.py"),
        (9, "zoom", "Zoom Meeting"),
        (90, "zoom", "Zoom Meeting"),
    ]:
        offer.observe(Sample(now() + timedelta(minutes=minute), app, title))
        counts.append(len(popups))
    assert counts == [0, 1, 1, 1, 2]


async def test_no_two_actions_have_the_same_default_keys(core):
    combos = [action.default_combo for action in core.actions.all]
    assert len(set(combos)) == len(combos)


@pytest.mark.parametrize(
    ("said", "owners"),
    [
        ("You'll have the survey from us by Tuesday.", ["Them"]),
        ("I'll paint the railings at the weekend.", ["Them"]),
        ("Let me check the tide tables for you.", ["Them"]),
        ("Would you measure the slipway for Monday?", ["Me"]),
        ("They never let me book a crane myself.", []),
        ("You'll have a lovely view from up there.", []),
        ("Let's meet on Thursday at the quay.", []),
    ],
)
async def test_a_task_is_told_by_its_wording_with_no_model(held, change, said, owners):
    await change(llm__provider="none")
    assert [point.owner for point in (await held([(False, said)])).points] == owners


async def test_a_task_is_not_also_a_decision(served, held):
    reads(served, {"Agreed": ("decision", "Send the signed order to the dealer by Friday.")})
    note = await held([(False, "Agreed, I will send the signed order to the dealer by Friday.")], notes="")
    assert [point.kind for point in note.points] == [Kind.ACTION]


async def test_the_lines_of_the_users_notes_stay_apart_in_the_library(profile, held, change):
    await change(llm__provider="none")
    await held(notes="winter range\ninsurance")
    stored = "\n".join(profile.column("SELECT text FROM source_passages")).splitlines()
    assert {"winter range", "insurance"} <= set(stored)


def test_the_overlay_offers_to_take_notes_once(profile, commands):
    titles = [row["title"] for row in profile.json("find", "take meeting notes")]
    assert titles.count("Take meeting notes") == 1
