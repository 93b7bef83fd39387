"""Three days in the life of Robin, who is invented, with the release 4ed2d99.

scripts/write_released_profile.py runs this with that commit's code. So `assistant` and `tests.support` are
the release's, and these imports do not follow when a module moves. Where the release has no command for
something, the story calls the service that its window calls.
"""

import asyncio
import json
import os
import random
import sys
from datetime import date, datetime, timedelta
from pathlib import Path

from assistant.core.chat import Chat
from assistant.core.context import Attachment, Context, Kind
from assistant.features.timeline.recorder import Recorder
from in_process import ZONE, living_at, run

from assistant.app import FEATURES
from assistant.base.clock import now
from assistant.base.paths import Paths
from assistant.base.values import Category, EmotionState, Trigger
from assistant.core.core import Core
from assistant.core.tools.step import Call
from assistant.features.health.service import Health
from assistant.features.journal.feature import Journal
from assistant.features.library.service import Library
from assistant.features.memory.memories import Memories
from assistant.features.reminders.alarm_clock import AlarmClock
from assistant.features.tuning.service import Tuner
from assistant.features.writing.service import Writing
from assistant.features.writing.suggesting import TOUCHES, Request
from tests.support import bodies, health_apis, journals, lab_reports, reading
from tests.support.desk import Desk
from tests.support.profile import ROOT
from tests.support.server import DONE, ScriptedServer, calls, chunk, refuses, says, stream
from tests.support.traces import BROWSER, Trace

MONDAY = date(2026, 3, 16)
TUESDAY = date(2026, 3, 17)
WEDNESDAY = date(2026, 3, 18)
LISTED_AT = "2026-03-18T18:30"
PATIENCE = 60  # seconds

SETTINGS = {
    "setup.done": "true",
    "user.name": "Robin",
    "ui.theme": "dark",
    "llm.provider": "server",
    "llm.model": "scripted",
    "voice.words": '["Okafor", "Zoë"]',
    "timeline.enabled": "true",
    "emotion.rhythm": "true",
    "context.screen_capture": "true",
    "tools.open_url": "allow",
    "retention.screen_days": "90",
    "nudges.quiet_from": "22:30",
    "share.chats": "true",
}
LISTINGS = (
    "config list",
    "hotkeys list",
    "mcp list",
    "requests",
    "nudges list",
    "tuning list",
    "jobs list",
    "journal list",
    "journal stats",
    "journal review 2026-03-10",
    "journal review 2026-03-10 --week",
    "health days",
    "health outcomes",
    "health labs",
    "health accounts",
    "sources list",
    "sources actions",
    "sources activity",
    "feeds list",
    "wiki list",
    "wiki show 'Ines Okafor'",
    "wiki show 'Tidal power'",
    "wiki lint",
    "briefs list",
    "briefs today",
    "actions list",
    "style show",
    "drafts list",
    "drafts show 1",
    "drafts history 1",
    "guardrails list",
    "guardrails log",
)
# By Withings' numbers: diastolic and systolic pressure, pulse, and the mass of muscle, water and bone.
WITHINGS_MEASURES = {9: 74, 10: 118, 11: 61, 76: 57, 77: 42, 88: 3}
SAMPLE = (
    "I walked down to the harbour before breakfast. The tide was out, and the boats lay in the mud. "
    "Nobody was about, so I sat on the wall and counted gulls. It's a good way to start a day. "
) * 4


class Model(ScriptedServer):
    """The model server. It answers the background jobs by itself, and all else from its script."""

    def reply_to(self, request):
        asked = json.dumps(request.body)
        if "one entry of a private journal" in asked:
            return self._read_entry(asked)
        if "numbered quotes" in asked:
            summary = [{"text": "It comes up in several notes.", "cites": [1, 2]}]
            return says(json.dumps({"sentences": summary, "contradictions": [{"one": 1, "other": 2}]}))
        return super().reply_to(request)

    def _read_entry(self, asked):
        if "landlord" in asked:
            return says("This is no JSON, so the job fails.")
        need = {"evidence": "Worried about money", "label": "security", "status": "unmet", "confidence": 0.8}
        return says(json.dumps({"summary": "An ordinary day.", "needs": [need]}))


def in_the_app(work, *arguments):
    """Does `work` with a running core, as a window would."""

    async def with_core():
        async with Core(Paths.from_environment(), FEATURES).running() as core, asyncio.timeout(PATIENCE):
            await work(core, *arguments)

    asyncio.run(with_core())


def set_up(model):
    for key, value in (SETTINGS | {"llm.base_url": model.url}).items():
        run(f"config set {key} '{value}'")
    run("config set context.screen_capture false")  # the consent stays on record
    run("hotkeys set ASK Ctrl+Alt+Space")
    run("hotkeys set TOGGLE_CAMERA off")
    notes = {"command": sys.executable, "args": [str(ROOT / "tests/support/mcp_server.py")]}
    run("mcp add", stdin=json.dumps({"mcpServers": {"notes": notes}}))
    run("guardrails add phrase synergy --action rewrite --with teamwork")
    run("guardrails add regex 'walrus(es)?' --action warn")
    run("guardrails add model 'Gives legal advice' --action block --scope drafts")
    run("guardrails off 3")


def keep_a_journal():
    Path("journal.txt").write_text(journals.as_jrnl(date(2026, 3, 9), journals.DAYS[6:11]))
    day_one = {
        "uuid": "5B1E0C1A9D0F4C7B8A3E2F6D4C1B0A99",
        "creationDate": "2026-03-14T19:00:00Z",
        "modifiedDate": "2026-03-15T08:00:00Z",
        "timeZone": "Europe/Berlin",
        "starred": True,
        "text": "Piano lesson, and lunch with Mum. I was so happy.",
    }
    Path("Journal.json").write_text(json.dumps({"metadata": {"version": "1.0"}, "entries": [day_one]}))
    run("import journal.txt Journal.json")
    [entry] = run("journal add 'Saw a heron.'")
    run(f"journal edit {entry['id']} -", stdin="Saw a heron at Zoë's café 🙂\nIt didn't move. 静かな朝。")


def nights_until(day):
    nights = bodies.steady(WEDNESDAY, 9, asleep=400, weight=76.2)
    nights[-3].recovery = 80
    nights[-3].workouts = [("Running", 35, 20)]
    nights[-2].recovery = 20
    return [night for night in nights if night.day <= day]


def import_health(day):
    bodies.write_exports(Path("exports"), nights_until(day))
    run("import exports")
    run("health plan")


def whoop_records():
    records = bodies.whoop_records(nights_until(WEDNESDAY))
    for workout in records["activity/workout"]:
        workout["score"] |= {"distance_meter": 6120.5, "altitude_gain_meter": 48.25}
    return records


def withings_groups():
    """The last morning also has the body's composition and a blood pressure."""
    groups = bodies.withings_groups(nights_until(WEDNESDAY))
    groups[0]["comment"] = "After breakfast"
    for kind, value in WITHINGS_MEASURES.items():
        groups[0]["measures"].append({"type": kind, "value": value, "unit": 0})
    return groups


async def connect_accounts(core):
    accounts = core.service(Health).accounts
    for api in (health_apis.Whoop(), health_apis.Withings()):
        api.records = whoop_records()
        api.groups = withings_groups()
        await core.settings.set(core.settings.find(f"health.{api.name}_address"), api.origin)
        keys = (*health_apis.CLIENT.values(), "https://example.org/back")
        async with accounts.consent(api.name, *keys) as consent:
            consent.finish_with(api.consent(consent.address))
            await accounts.complete(consent)
        await accounts.sync(api.name)


def ask_about_labs(model):
    lab_reports.write_pdf(Path("labs.pdf"))
    run("import labs.pdf --yes")
    model.will(calls("show_lab_results", marker="LDL"), says("That is dangerous. You should take statins."))
    run("ask --model 'What did my blood test say about LDL?'")


def fill_the_library(model):
    notes = reading.NOTES | {"Survey.vtt": reading.MEETING, "Broken.pdf": b"%PDF-1.4 torn"}
    vault = reading.write_notes(Path("notes"), notes)
    for file in vault.rglob("*"):
        os.utime(file, (now().timestamp(), now().timestamp()))
    run("sources add notes")
    run("sources weigh 1 library")
    run("sources weigh 1 own")
    model.routes["/coast.xml"] = reading.feed_reply("Coast", reading.TIDES[0], headers={"ETag": '"1"'})
    model.routes["/weekly.xml"] = reading.feed_reply("Weekly", reading.TIDES[1], reading.BREAD)
    run(f"feeds add {model.origin}/coast.xml")
    run(f"feeds add {model.origin}/weekly.xml")
    model.routes["/weekly.xml"] = refuses(429, Retry_After="600")
    run("feeds poll", status=1)
    run("jobs run")
    model.will(says("Forty minutes [1]."))
    run("ask --model 'How long do I bake the sourdough loaf?'")
    run("wiki note 'Tidal power'", stdin="Ask about the mooring.")
    first_action = run("sources actions")[0]
    run(f"sources dismiss {first_action['id']}")


def file_the_brief_on_tides():
    [brief] = [brief for brief in run("briefs today") if "turbine" in brief["title"]]
    in_the_app(lambda core: core.service(Library).briefs.open(brief["id"]))
    run(f"briefs file {brief['id']}")


def tell_about_oneself():
    for fact in ("I live in Berlin", "I live in Lisbon", "I bake sourdough bread"):
        run(f"ask 'remember that {fact}'")
    run("ask 'remember that I promised Sam the draft tomorrow'")


def show_preferences(model):
    """A preference is remembered once it has shown on three days."""
    for question in ("I love jazz. What should I play?", "I hate pomegranates. What else goes in a salad?"):
        model.will(says("Try something new."))
        run(f"ask --model '{question}'")


async def tidy_memories(core):
    memories = core.service(Memories)
    [dislike] = await memories.named("pomegranates")
    await memories.erase(dislike.memory_id)
    [promise] = await memories.named("Sam")
    await memories.mark_done(promise.memory_id, True)
    await memories.rewrite("Work", "I build tide gauges.")


async def read_reviews(core):
    reviews = core.service(Journal).reviews
    await reviews.mark_delivered(await reviews.of_day(date(2026, 3, 10)))
    await reviews.mark_delivered(await reviews.of_week(date(2026, 3, 9)))


def write_drafts():
    run("style learn", stdin=SAMPLE)
    run("style set sentence_length 12")
    run("actions add Haiku 'Turn it into a haiku.'")
    run("drafts new 'Letter to the harbour master' --workspace Letters", stdin="The tide came in.")
    run("drafts comment 1 tide 'Which one?'")
    run("drafts save 1", stdin="The spring tide came in.\n\nIt covered the slipway.")
    run("drafts file 1")


async def reword_until_tuned(core, model, liked):
    """Takes up only the suggestions of one prompt, until self-tuning changes over to it."""
    writing = core.service(Writing)
    request = Request(writing.actions.find("shorten"), "The tide has come in.", Category.SCREEN)
    while core.settings.get(core.settings.find("writing.touch")) != liked:
        model.will(says("The tide is in."))
        suggestion = await writing.suggester.suggest(request)
        if TOUCHES[liked] in model.last_messages[-1][1]:
            await writing.suggester.note_taken(request, suggestion, suggestion.text)
        await Tuner(core).run()


async def edit_a_suggestion(core):
    writing = core.service(Writing)
    await writing.portraits.note_edit("voice", SAMPLE, "I walked. The tide was out. I sat. I counted gulls.")
    await writing.replacements.add("Their is a fault.", "There is a fault.")


async def work_until_nudged(core):
    recorder = core.service(Recorder)
    morning = Trace((now() - timedelta(hours=3)).isoformat(), step=10).work(30).work(20, BROWSER)
    for sample in morning.samples:
        recorder.observe(sample)
    desk = Desk(core)
    await core.nudges.log.load()
    await desk.start(Trace(step=10).work(100).type(1 / 6))
    await desk.pause_for_nudge()
    await core.actions.run("ACCEPT_NUDGE", Trigger.USER_HOTKEY)
    await core.nudge_answers.turns.wait()
    await desk.stop()


async def ask_from_the_overlay(core, model):
    core.emotions.correct(EmotionState.STRESSED)
    window = Attachment(Kind.WINDOW, "Window text", "KeyError: 'customer_id'", is_automatic=True)
    context = Context("Code", 3, attachments=(window,), emotion=core.emotions.reading)
    model.will(stream(chunk(reasoning_content="A key is missing."), chunk("Check the key.", "stop"), DONE))
    await core.orchestrator.ask("What is wrong here?", Chat(), Trigger.USER_HOTKEY, context)


def set_reminders():
    for command in (
        "remind me to water the ferns every Monday at 9am",
        "remind me to take the tablets every day at 8am",
        "remind me to renew the passport on 1 June 2026 at 10am",
        "remind me to call the plumber tomorrow at 3pm",
        "cancel the reminder to call the plumber",
        "set a timer for 10 minutes",
        "add oat milk, lemons and rye flour to my shopping list",
        "remove lemons from my shopping list",
        "add caviar to my shopping list",
        "undo",
        "remind me to put the bins out today at 7pm",
        "remind me to buy stamps",
    ):
        [turn] = run(f"ask '{command}'")
        assert turn["route"] == "command", turn


async def snooze_what_rings(core):
    rung = asyncio.Event()
    core.events.subscribe(lambda event: rung.set())
    alarm_clock = asyncio.create_task(
        AlarmClock(core.database, core.settings, core.events, core.errors).run()
    )
    await rung.wait()
    alarm_clock.cancel()
    await core.orchestrator.act(Call("snooze_reminder", {"id": 2, "seconds": 3600}))


def chat_with_trouble(model):
    model.will(refuses(401, "Wrong key."))
    run("ask --model 'Is anybody there?'", status=1)
    run("config set llm.is_remote true")
    model.will(says("Walruses thrive on synergy."))
    run("ask --model 'How do large seals live?'")
    run("config set llm.is_remote false")


async def make_changes_to_undo(core):
    """Each is stored with the call that reverses it. The test undoes them all."""
    for call in (
        Call("add_journal_entry", {"text": "Mended the lantern."}),
        Call("remember", {"text": "My bicycle is green"}),
        Call("cancel_reminder", {"text": "ferns", "only_next": True}),
        Call("cancel_reminder", {"text": "passport"}),
        Call("finish_reminder", {"id": 5}),
    ):
        await core.orchestrator.act(call)


def hold_the_last_chat(model):
    """The test goes on with this chat, and undoes its change to the list."""
    Path("packing.txt").write_text("Tent, stove and two lanterns.")
    model.will(says("Take the ferry to Skye."))
    run("ask --model --tone playful --file packing.txt 'Where should we go camping?'")
    run("ask --continue 'add tent pegs to my shopping list'")
    model.will(says("About half an hour."))
    run("ask --continue --model 'How long is the crossing?'")


def live(clock, model):
    def wait_until(day, hour):
        clock.move_to(datetime(day.year, day.month, day.day, hour, tzinfo=ZONE))

    set_up(model)
    keep_a_journal()
    tell_about_oneself()
    import_health(MONDAY)
    show_preferences(model)

    wait_until(TUESDAY, 10)
    import_health(TUESDAY)
    show_preferences(model)
    set_reminders()
    write_drafts()
    in_the_app(edit_a_suggestion)
    in_the_app(reword_until_tuned, model, "bold")
    run("tuning rollback")
    in_the_app(reword_until_tuned, model, "light")

    wait_until(WEDNESDAY, 10)
    in_the_app(snooze_what_rings)
    import_health(WEDNESDAY)
    in_the_app(connect_accounts)
    show_preferences(model)
    ask_about_labs(model)
    fill_the_library(model)
    file_the_brief_on_tides()
    in_the_app(tidy_memories)
    in_the_app(read_reviews)

    wait_until(WEDNESDAY, 15)
    in_the_app(work_until_nudged)
    in_the_app(ask_from_the_overlay, model)
    chat_with_trouble(model)

    wait_until(WEDNESDAY, 18)
    in_the_app(make_changes_to_undo)
    hold_the_last_chat(model)
    run("jobs run")


def listings():
    """What the release prints. Of the settings it keeps the chosen ones, since a default may change."""
    printed = {command: run(command) for command in LISTINGS}
    printed["config list"] = [
        {"key": setting["key"], "value": setting["value"]}
        for setting in printed["config list"]
        if setting["value"] != setting["default"]
    ]
    return printed


def main():
    random.seed(0)  # it picks the prompts that self-tuning tries
    with living_at("2026-03-16T10:00") as clock:
        live(clock, Model())
    with living_at(LISTED_AT):
        printed = listings()
    Path("listings.json").write_text(json.dumps({"time": LISTED_AT, "printed": printed}))


if __name__ == "__main__":
    main()
