"""What a server on another machine gets, and the list of what left."""

import json

import pytest

from assistant.base.categories import Category, share_switches
from assistant.base.values import Remedy, ToolOutcome
from assistant.core.chats.chat import Chat
from assistant.core.chats.snapshot import ChatUpdated
from assistant.core.models.settings import IS_REMOTE
from assistant.core.senses.context import Context
from assistant.core.tools.step import Decision
from assistant.privacy.manager import PAUSE_ENDS, PRIVACY_MODE
from tests.support.server import Reply, calls, says


@pytest.fixture
async def notes(core, tmp_path):
    (tmp_path / "files").mkdir()
    (file := tmp_path / "files" / "notes.txt").write_text("file-marker")
    settings = {"files.folders": [str(file.parent)], "tools.read_file": "allow"}
    await core.settings.set_many({core.settings.find(key): value for key, value in settings.items()})
    return str(file)


async def test_what_derives_from_a_category_is_withheld_until_it_is_allowed(served, core, say, notes):
    served.will(
        says("plain-answer"), calls("read_file", path=notes), says("It says so."), says("derived-answer")
    )
    await say("plain-question", chat := Chat())
    await say("Read the file notes.txt", chat)
    await say("Shorter?", chat)
    await core.settings.set(IS_REMOTE, True)

    async def sent():
        served.will(says("remote-answer"))
        turn = await say("typed-to-it", await core.chats.open(chat.id), Context("app-marker"))
        words = ("plain-question", "file-marker", "derived-answer", "app-marker")
        return [each for each in words if each in str(served.last_messages)], turn.withheld

    assert await sent() == ([], {Category.CHATS, Category.FILES})
    await core.settings.set(share_switches()[Category.CHATS], True)
    await core.chats.drop_erased()  # reads the chat again, as after a restart
    assert await sent() == (["plain-question"], {Category.FILES})
    assert ("assistant", "remote-answer") in served.last_messages
    await core.settings.set_many(
        {share_switches()[Category.FILES]: True, share_switches()[Category.SCREEN]: True}
    )
    assert await sent() == (["plain-question", "file-marker", "derived-answer", "app-marker"], set())
    await core.outbound.flush()
    assert [each.categories for each in await core.outbound.newest(2)] == [
        ["CHATS", "FILES", "SCREEN"],
        ["CHATS"],
    ]


async def test_a_remote_models_tool_asks_before_it_reads_a_category(served, core, say, notes):
    await core.settings.set(IS_REMOTE, True)
    served.will(calls("read_file", path=notes), says("I may not."))
    assert (await say("Read the file notes.txt")).steps[0].outcome is ToolOutcome.BLOCKED
    assert "file-marker" not in str(served.requests)

    def approve(event):
        for step in event.chat.turns[-1].steps if isinstance(event, ChatUpdated) else ():
            if step.approval and "Clipboard and files" in step.approval.why:
                core.executor.decide(step.approval, Decision.ONCE)

    core.executor.begin_asking()
    core.events.subscribe(approve)
    served.will(calls("read_file", path=notes), says("It says so."), says("Yes."))
    await say("Read the file notes.txt", chat := Chat())
    await say("Sure?", chat)
    assert "file-marker" in str(served.last_messages)


async def test_only_what_leaves_is_listed_and_never_its_content(profile, served, core, say):
    served.will(
        says("Local."), Reply([], 302, headers={"Location": "/file"}), Reply(["x" * 5000]), says("Far.")
    )
    await say("Hello")
    await core.settings.set(IS_REMOTE, True)
    async with core.models.fetch(f"{served.origin}/model.gguf", 0) as body:
        assert sum([len(block) async for block in body.blocks]) == 5000
    await say("a-question " * 100)
    await core.settings.set(PRIVACY_MODE, True)
    assert (await say("Hello")).remedy is Remedy.LEAVE_PRIVACY_MODE
    await core.outbound.flush()
    redirect, download, question = listed = profile.json("requests")
    assert {each["destination"] for each in listed} == {f"127.0.0.1:{served.port}"}
    assert redirect["purpose"] == "Downloading a model: model.gguf" and download["received_bytes"] == 5000
    body_size = len(json.dumps(served.requests[-1].body, separators=",:"))
    assert question["categories"] == ["chats"] and body_size < question["sent_bytes"] < body_size + 400
    assert "a-question" not in str(profile.sql("SELECT * FROM outbound_requests"))


async def test_a_pause_ends_by_itself_but_privacy_mode_set_by_hand_does_not(profile, core, eventually):
    core.start_watching()
    await core.privacy.pause(15)
    assert core.privacy.is_on and profile.json("status")[0]["privacy_mode"]
    await core.settings.set(PAUSE_ENDS, 1)
    await eventually(lambda: not core.privacy.is_on)
    await core.privacy.pause(15)
    await core.settings.set(PRIVACY_MODE, True)
    assert core.privacy.is_on and core.privacy.pause_ends is None
