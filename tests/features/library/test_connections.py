import itertools
import threading
from datetime import timedelta
from email.utils import format_datetime

import pytest

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, NetworkError, PrivacyRefusal
from assistant.core.popups import Popup
from assistant.core.sync.answers import KeyRefused
from assistant.features.library.connections import service as connection_service
from assistant.features.library.service import Library
from tests.support.importing import add_source, import_path
from tests.support.profile import until
from tests.support.reading import write_notes
from tests.support.server import CUT, Reply, ScriptedServer, json_reply
from tests.support.services import KEY, SERVICES, day

every_service = pytest.mark.parametrize("service", SERVICES, indirect=True)
notion = pytest.mark.parametrize("service", ["notion"], indirect=True)
granola = pytest.mark.parametrize("service", ["granola"], indirect=True)
fathom = pytest.mark.parametrize("service", ["fathom"], indirect=True)
TITLES = [f"Item {number}" for number in range(1, 6)]


@pytest.fixture
def service(request, profile):
    stand_in = SERVICES[request.param]()
    profile.configure({f"library.{stand_in.name}_address": stand_in.server.origin, "llm.provider": "none"})
    yield stand_in
    stand_in.server.close()


@pytest.fixture
async def connections(service, core):
    connections = core.service(Library).connections
    await connections.connect(service.name, KEY)
    return connections


@pytest.fixture
def sync(service, connections):
    """As the background does it, and so from the cursor on."""
    return lambda: connections.sync(service.name, is_by_hand=False)


def fill(service):
    for number, title in enumerate(TITLES, 1):
        service.add(number, title, f"The harbour wall has crack number {number}.")


def titles(profile):
    return profile.column("SELECT title FROM source_documents ORDER BY title")


def passages(profile):
    return profile.sql("SELECT place, speaker, text FROM source_passages ORDER BY document_id, position")


def marks(profile):
    return dict(profile.sql("SELECT title, mark FROM synced_items"))


@every_service
def test_the_commands_connect_sync_and_disconnect(service, profile):
    fill(service)
    assert "refuses the key" in profile.attempt("sources", "connect", service.name, stdin="wrong\n").stderr
    profile.run("sources", "connect", service.name.title(), stdin=f" {KEY} \r\n")
    assert [(each["added"], each["skipped"]) for each in profile.json("sources", "sync")] == [(5, [])]
    assert [(each["added"], each["unchanged"]) for each in profile.json("sources", "sync")] == [(0, 5)]
    assert "crack number 3" in profile.json("search", "crack 3")[0]["hits"][0]["text"]
    assert "Synced" in profile.run("sources", "list")
    assert {each["mark"] for each in profile.json("sources", "synced", service.name)} == {"stored"}
    assert not profile.holds(KEY)
    profile.run("sources", "disconnect", service.name)
    assert titles(profile) == TITLES
    assert "No service is connected" in profile.attempt("sources", "sync").stderr


@every_service
async def test_only_what_is_new_is_fetched(service, sync, profile):
    fill(service)
    await sync()
    service.server.requests.clear()
    new_key = service.add(9, "Later", "The quay is sound.")
    assert (await sync()).added == 1
    assert [key for key in service.items if service.asked(key)] == [new_key]
    assert len(service.server.requests) <= 4


@every_service
@pytest.mark.parametrize(
    "fault",
    [
        json_reply({}, 500),
        Reply([""], content_type="application/json"),
        Reply(['{"markdown": "Half', CUT], content_type="application/json"),
        json_reply({"unexpected": True}),
    ],
    ids=["5xx", "empty", "cut off", "another shape"],
)
async def test_a_failed_item_holds_the_cursor_and_blocks_no_other(service, sync, profile, fault):
    fill(service)
    service.faults[service.key_of(2)] = [fault]
    await sync()
    assert marks(profile) == dict.fromkeys(TITLES, "STORED") | {"Item 2": "WAITING"}
    assert profile.column("SELECT date(cursor) FROM source_connections") == [day(2)[:10]]
    assert "Item 2: " in profile.run("sources", "list")
    assert (await sync()).added == 1
    assert titles(profile) == TITLES


@every_service
async def test_many_bad_items_block_no_new_one(service, sync, profile):
    for number in range(2, 9):
        service.faults[service.add(number, f"Bad {number}", "Words.")] = [json_reply({}, 502)] * 9
    service.add(1, "Good", "Words.")
    with pytest.raises(NetworkError):
        await sync()
    await sync()
    assert titles(profile) == ["Good"]


@every_service
@pytest.mark.parametrize(
    "wish", ["7200", format_datetime(now() + timedelta(hours=2), usegmt=True)], ids=["seconds", "date"]
)
async def test_a_long_retry_after_is_kept_also_by_hand(service, connections, sync, profile, wish):
    fill(service)
    service.faults[service.key_of(3)] = [json_reply({}, 429, Retry_After=wish)]
    with pytest.raises(NetworkError, match="asks for a pause"):
        await sync()
    service.server.requests.clear()
    with pytest.raises(NetworkError, match="The next try is"):
        await connections.sync(service.name)
    assert (service.server.requests, await connections.due()) == ([], [])
    assert marks(profile)["Item 3"] == "WAITING"
    profile.sql("UPDATE source_connections SET retry_after = '2020-01-01 00:00:00'")
    await sync()
    assert titles(profile) == TITLES


@granola
async def test_a_short_retry_after_is_waited_out(service, sync, profile):
    fill(service)
    service.faults["/v1/notes"] = [json_reply({}, 429, Retry_After="0")] * 2
    assert (await sync()).added == 5


@every_service
async def test_a_refused_key_pauses_until_it_is_replaced(service, core, connections, sync, profile):
    popups = []
    core.events.subscribe(lambda event: isinstance(event, Popup) and popups.append(event))
    fill(service)
    service.key = "another"
    with pytest.raises(KeyRefused):
        await sync()
    assert [label for label, _ in popups[0].choices] == ["Reconnect"]
    assert await connections.due() == []
    assert "Paused" in profile.run("sources", "list")
    await connections.connect(service.name, "another")
    await core.jobs.run_due()
    assert titles(profile) == TITLES


@every_service
def test_a_kill_at_any_request_loses_and_doubles_nothing(service, profile):
    for number in (1, 2, 3):
        service.add(number, f"Item {number}", "The harbour wall has a crack.")
    profile.run("sources", "connect", service.name, stdin=KEY)
    for fatal in itertools.count(1):
        service.server.requests.clear()
        has_come = threading.Event()
        service.on_request = lambda _, fatal=fatal, has_come=has_come: (
            len(service.server.requests) >= fatal and (has_come.set(), service.server.never.wait(60))
        )
        syncing = profile.spawn("sources", "sync")
        until(lambda has_come=has_come, syncing=syncing: has_come.is_set() or syncing.poll() is not None)
        if not has_come.is_set():
            break
        syncing.kill()
        syncing.wait()
    assert syncing.returncode == 0 and fatal > 3
    assert titles(profile) == TITLES[:3]
    assert marks(profile) == dict.fromkeys(TITLES[:3], "STORED")


@every_service
async def test_a_list_that_breaks_off_or_is_empty_takes_nothing_away(service, connections, profile):
    fill(service)
    await connections.sync(service.name)
    empty = {"results": [], "has_more": False, "notes": [], "hasMore": False, "items": []}
    service.faults["/v1/"] = [json_reply(empty)]
    await connections.sync(service.name)
    service.faults["/v1/"] = [Reply(['{"results": [', CUT], content_type="application/json")]
    with pytest.raises(NetworkError):
        await connections.sync(service.name)
    assert titles(profile) == TITLES


@granola
async def test_pages_that_never_end_are_an_error(service, sync):
    service.faults["/v1/notes"] = [json_reply({"notes": [], "hasMore": True, "cursor": "again"})] * 3
    with pytest.raises(NetworkError, match="do not come to an end"):
        await sync()


@notion
async def test_a_first_sync_in_the_background_goes_on_where_it_stopped(
    service, connections, sync, profile, monkeypatch
):
    monkeypatch.setattr(connection_service, "MOST_IN_THE_BACKGROUND", 2)
    fill(service)
    while await connections.due():
        assert (await sync()).added in (1, 2)
    assert titles(profile) == TITLES


@notion
async def test_an_edit_arrives_and_what_is_gone_leaves(service, core, connections, profile):
    fill(service)
    await connections.sync("notion")
    service.add(1, "Item 1", "The wall is mended.", edited=day(20))
    del service.items[service.key_of(2)]
    service.items[service.key_of(3)]["in_trash"] = True
    service.unindexed.add(service.key_of(4))
    report = await connections.sync("notion")
    assert (report.updated, report.notes) == (1, ["2 pages left the index."])
    assert titles(profile) == ["Item 1", "Item 4", "Item 5"]
    assert len(await core.search.find("crack")) == 2


@notion
async def test_a_second_edit_within_the_same_minute_is_not_missed(service, sync, profile):
    minute = now().replace(second=0, microsecond=0).isoformat()
    for text in ("First thoughts.", "Second thoughts."):
        service.add(1, "Plan", text, edited=minute)
        await sync()
    assert passages(profile) == [("", "", "Second thoughts.")]


@notion
@pytest.mark.parametrize("bring", [import_path, add_source], ids=["imported", "watched"])
@pytest.mark.parametrize("is_export_first", [True, False])
async def test_a_page_from_an_export_is_not_doubled(
    service, core, sync, profile, tmp_path, bring, is_export_first
):
    name = f"Plan {service.add(1, 'Plan', 'We build in June.').replace('-', '')}.md"
    folder = write_notes(tmp_path / "export", {name: "# Plan\n\nWe build in May."})
    steps = [lambda: bring(core, folder if bring is add_source else folder / name), sync]
    for step in steps if is_export_first else reversed(steps):
        await step()
    assert passages(profile) == [("", "", "We build in June.")]
    service.items.clear()
    await core.service(Library).connections.sync("notion")
    assert titles(profile) == ["Plan"]  # the user's own copy


@notion
async def test_notions_markdown_and_properties_become_plain_words(service, sync, profile):
    text = "\n".join(
        [
            '## Goals {color="blue"}',
            '<callout icon="💡" color="gray_bg">',
            '\tAsk <mention-user url="user://1">Ines</mention-user> by <mention-date start="2025-06-01"/>.',
            "</callout>",
            '- See <page url="https://www.notion.so/1">Harbour Lab</page>',
            "\t- 3 \\< 4",
            "<empty-block/>",
            "![The quay](https://files.example.com/q.png?signature=abc)",
            '<table header-row="true">\n\t<tr>\n\t\t<td>Part</td>\n\t\t<td>Cost</td>\n\t</tr>',
            "\t<tr>\n\t\t<td>Gauge</td>\n\t\t<td>40</td>\n\t</tr>\n</table>",
            "```html\n<page>kept</page>\n```",
        ]
    )
    properties = {
        "Status": {"type": "status", "status": {"id": "1", "name": "Doing"}},
        "Tags": {"type": "multi_select", "multi_select": [{"name": "sea"}, {"name": "wall"}]},
        "Due": {"type": "date", "date": {"start": "2025-06-01", "end": None}},
        "Paid": {"type": "formula", "formula": {"type": "boolean", "boolean": False}},
        "Owner": {"type": "people", "people": [{"object": "user", "id": "1"}]},
    }
    key = service.add(1, "Plan *B*", text, **properties)
    service.texts[key]["unknown_block_ids"] = ["unshared", "rest"]
    service.texts["rest"] = {"markdown": "The end."}
    await sync()
    assert titles(profile) == ["Plan *B*"]
    assert passages(profile) == [
        ("Properties", "", "Status: Doing\nTags: sea, wall\nDue: 2025-06-01\nPaid: No"),
        (
            "Goals",
            "",
            "Ask Ines by 2025-06-01.\nSee Harbour Lab\n3 < 4\nThe quay\nPart: Gauge; Cost: 40\n"
            "<page>kept</page>\nThe end.",
        ),
    ]


@granola
async def test_a_call_is_processed_once_and_marked_with_its_action_items(service, core, sync, profile):
    summary = "### Budget\n- It is tight.\n### Next steps\n- Ines to send the drawings\n- Book the crane"
    key = service.add(1, "Site call", "I will send the invoice tomorrow.", summary=summary)
    service.too_large.add(key)
    service.items[service.add(2, "Silent", "", summary="")]["transcript"] = []
    await sync()
    service.add(1, "Site call", "Changed.", edited=day(30))
    await sync()
    await core.jobs.run_due()
    assert profile.sql("SELECT title, mark, action_count, reason FROM synced_items ORDER BY title") == [
        ("Silent", "SKIPPED", 0, "It has no summary and no transcript."),
        ("Site call", "STORED", 2, ""),
    ]
    assert ("01:00", "Me", "I will send the invoice tomorrow.") in passages(profile)
    offers = await core.service(Library).actions.waiting()
    assert [offer.words for offer in offers] == ["Ines to send the drawings", "Book the crane"]


@granola
async def test_granola_can_be_limited_to_folders(service, connections, sync, profile):
    for number, folder in enumerate(("Hiring", "Personal", "Sales"), 1):
        service.add(number, folder, "Words.", folder=folder)
    with pytest.raises(InvalidInput, match="This key sees “Hiring”, “Personal” and “Sales”"):
        await connections.connect("granola", KEY, ["Seals"])
    await connections.connect("granola", KEY, ["sales", " HIRING"])
    await sync()
    assert titles(profile) == ["Hiring", "Sales"]


@fathom
async def test_fathoms_open_action_items_keep_their_owners(service, core, sync, profile):
    actions = [
        {"description": "Send the plan", "completed": False, "assignee": {"name": "Ines Okafor"}},
        {"description": "Book the room", "completed": True, "assignee": {"name": None}},
    ]
    service.add(1, "Planning", "Good morning.", actions=actions)
    await sync()
    await core.jobs.run_due()
    assert [offer.words for offer in await core.service(Library).actions.waiting()] == [
        "Ines Okafor: Send the plan"
    ]


@fathom
async def test_a_new_call_without_its_transcript_waits_and_an_old_one_is_skipped(service, sync, profile):
    service.add(1, "Old", "")
    service.add(2, "New", "", edited=now().isoformat())
    await sync()
    assert marks(profile) == {"Old": "SKIPPED", "New": "WAITING"}


@fathom
async def test_the_key_follows_no_redirect_and_no_later_setting(service, sync, change):
    elsewhere = ScriptedServer()
    await change(library__fathom_address=elsewhere.origin)
    service.faults["/meetings"] = [json_reply({}, 302, Location=elsewhere.origin)]
    with pytest.raises(NetworkError, match="302"):
        await sync()
    elsewhere.close()
    assert elsewhere.requests == []


@notion
async def test_privacy_mode_sends_nothing(service, connections, sync, change):
    await change(privacy__mode=True)
    service.server.requests.clear()
    with pytest.raises(PrivacyRefusal):
        await sync()
    with pytest.raises(PrivacyRefusal):
        await connections.connect("notion", KEY)
    assert service.server.requests == []


@notion
async def test_removing_its_source_takes_the_key_and_the_pages(service, core, sync, profile):
    fill(service)
    await sync()
    await core.service(Library).remove_source(1)
    assert await core.secrets.read("source-notion") is None
    assert not profile.holds("crack number") and not profile.holds("Item 1")


@pytest.mark.parametrize(
    ("service", "part"),
    [("granola", "include"), ("fathom", "/transcript"), ("fathom", "/summary")],
    indirect=["service"],
)
async def test_an_account_that_is_barred_midway_marks_no_call(service, part, sync, profile):
    def bar_at_the_first_call(request):
        if part in request.path:
            service.faults["/v1/"] = [json_reply({"code": "IP_ALLOWLIST_DENIED"}, 403)] * 9

    fill(service)
    service.on_request = bar_at_the_first_call
    with pytest.raises(KeyRefused):
        await sync()
    assert marks(profile) == {}
