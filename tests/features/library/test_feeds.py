import gzip
import socket
from datetime import timedelta
from email.utils import format_datetime
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, NetworkError, PrivacyRefusal
from assistant.core.importing.importer import unrecorded
from assistant.features.library.feeds import health_of
from assistant.privacy import reach
from tests.support.reading import ARTICLE, BREAD, TIDES, feed_reply
from tests.support.server import CUT, Reply, ScriptedServer

TITLES = "SELECT title FROM source_documents ORDER BY id"


def redirect(to):
    return Reply([], 302, headers={"Location": to})


def page(feed):
    return Reply(
        [f'<html><head><link rel="alternate" type="application/rss+xml" href="{feed}"></head></html>'],
        content_type="text/html",
    )


@pytest.fixture
def poll(profile, core, library):
    async def poll():
        profile.sql("UPDATE feeds SET next_poll_at = datetime('now', '-1 minute') WHERE next_poll_at")
        await core.jobs.run_due()
        return (await library.sources.all())[0].feed

    return poll


@pytest.fixture
def names(monkeypatch):
    """What each invented name resolves to, in turn. Any other is not found, and none is looked up."""
    known, real = {}, socket.getaddrinfo

    def resolve(host, *rest, **options):
        name = host.decode() if isinstance(host, bytes) else host
        address = (known.get(name) or [None]).pop(0) if name.endswith(".test") else name
        if address is None:
            raise socket.gaierror
        return real(address, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return known


async def test_a_site_leads_to_its_feed_which_is_polled_conditionally(profile, core, library, server, poll):
    tags = {"ETag": '"v1"', "Last-Modified": "Mon, 02 Mar 2026 08:00:00 GMT"}
    server.routes["/"] = page("feed.xml")
    server.will(
        feed_reply("Coast news", TIDES[0], headers=tags),
        Reply([], 304),
        feed_reply("Coast news", (TIDES[0][0], "Corrected."), BREAD),
    )
    source, result = await library.feeds.add(f"{server.origin}/")
    assert (source.title, source.location, result.added) == ("Coast news", f"{server.origin}/feed.xml", 1)
    await core.jobs.run_due()
    assert len(server.requests) == 2
    assert health_of(await poll()).startswith("Checked")
    assert [server.requests[-1].headers[it] for it in ("If-None-Match", "If-Modified-Since")] == list(
        tags.values()
    )
    await poll()
    assert (
        profile.column(TITLES) == [TIDES[0][0], BREAD[0]]
        and (await core.search.find("corrected"))[0].item.title == TIDES[0][0]
    )


async def test_failures_back_off_a_wish_is_kept_and_gone_is_gone(library, server, poll):
    server.will(
        feed_reply("News", BREAD), Reply([], 500), Reply(["<rss", CUT]), Reply(["<html>Parked</html>"])
    )
    await library.feeds.add(server.origin)
    waits = [round(((await poll()).next_poll_at - now()) / timedelta(minutes=15)) for _ in range(3)]
    assert waits == [1, 2, 4] and "no RSS or Atom feed any more. That was 3 times" in health_of(
        (await library.sources.all())[0].feed
    )
    server.will(feed_reply("News", BREAD), Reply([], 410))
    assert (
        (await poll()).failures == 0
        and health_of(await poll()).startswith("Stopped")
        and await library.feeds.due(9) == []
    )


@pytest.mark.parametrize("as_date", [False, True])
async def test_retry_after_holds_even_against_a_click(library, server, poll, as_date):
    wish = format_datetime(now() + timedelta(hours=5), usegmt=True) if as_date else "18000"
    server.will(feed_reply("News", BREAD), Reply([], 429, headers={"Retry-After": wish}))
    await library.feeds.add(server.origin)
    assert round(((await poll()).next_poll_at - now()) / timedelta(hours=1)) == 5
    assert (
        "429 Too Many Requests" in (await library.feeds.poll(1)).skipped[0][1] and len(server.requests) == 2
    )


async def test_an_item_of_two_feeds_is_one_and_outlives_the_first(profile, library, server):
    server.will(
        feed_reply("One", TIDES[0], link=lambda _: "https://www.example.org/tide/?utm_source=one"),
        feed_reply("Two", ("Seen elsewhere", "A link."), link=lambda _: "http://example.org/tide"),
        feed_reply("Podcast", *TIDES, link=lambda _: "https://example.org/show"),
    )
    assert [(await library.feeds.add(f"{server.origin}/{it}"))[1].added for it in range(3)] == [1, 0, 2]
    await library.sources.remove(1)
    assert profile.sql("SELECT source_id, title FROM source_documents WHERE id = 1") == [(2, TIDES[0][0])]


async def test_an_expired_item_does_not_come_back(profile, core, library, server, poll, change):
    server.routes["/"] = feed_reply("News", BREAD)
    await library.feeds.add(server.origin)
    profile.sql("UPDATE source_documents SET created_at = '2020-01-01 00:00:00'")
    await change(retention__library_days=30)
    await core.retention.expire()
    assert await poll() and profile.column(TITLES) == []


async def test_opml_that_is_not_well_formed_is_followed_later(profile, core, bring_in, server):
    server.routes["b=2"] = feed_reply("News", BREAD)
    outlines = f'<outline text="Q & A" xmlUrl="{server.origin}/feed?a=1&b=2"/><outline text="Local" xmlUrl="file:///etc/hosts"/>'
    result = await bring_in(text := f"<opml><body><outline text='All'>{outlines}</body>", "subscriptions.xml")
    assert (result.added, [where for where, _ in result.skipped], server.requests) == (1, ["Local"], [])
    await core.jobs.run_due()
    assert profile.column(TITLES) == [BREAD[0]] and (await bring_in(text, "again.opml")).unchanged == 1


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply([gzip.compress(bytes(21 * 10**6))], headers={"Content-Encoding": "gzip"}), "over 20 MB"),
        (
            Reply([gzip.compress(gzip.compress(b"x"))], headers={"Content-Encoding": "gzip, gzip"}),
            "more than once",
        ),
        (Reply(["<html>Nothing here</html>"]), "names none"),
        (redirect("file:///etc/hosts"), "other than a web address|cannot be reached"),
    ],
)
async def test_a_bad_answer_is_refused_with_its_cause(library, server, reply, cause):
    server.will(reply)
    with pytest.raises((InvalidInput, NetworkError), match=cause):
        await library.feeds.add(server.origin)
    assert await library.sources.all() == []


async def test_the_gate_lists_requests_and_privacy_mode_stops_them(core, library, proxy, names, change, poll):
    proxy.routes["/feed"], proxy.routes["/kelp"] = (
        feed_reply("News", BREAD),
        Reply([ARTICLE], content_type="text/html"),
    )
    await library.feeds.add("http://news.test/feed")
    await library.save_article("http://news.test/kelp", saving := unrecorded(core.database, "article"))
    assert saving.report.added == 1
    await core.outbound.flush()
    assert [it.purpose for it in await core.outbound.newest()] == ["Saving an article", "Adding a feed"]
    await change(privacy__mode=True)
    await poll()
    with pytest.raises(PrivacyRefusal):
        await library.feeds.poll(1)
    assert len(proxy.requests) == 2


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]", "2130706433", "inside.test"]
)
@pytest.mark.parametrize("lead", [redirect, page])
async def test_the_internet_never_leads_to_this_machine(library, proxy, server, names, host, lead):
    """The proxy stands for the internet."""
    names["inside.test"] = ["127.0.0.1"]
    proxy.will(lead(f"http://{host}:{server.port}/secret"))
    with pytest.raises(NetworkError, match="on this machine or its network"):
        await library.feeds.add("http://news.test/")
    assert server.requests == [] and len(proxy.requests) == 1


async def test_a_name_that_changes_its_address_gets_no_request(library, server, names, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    names["news.test"] = [None, None, "127.0.0.1"]  # for two checks, and then for the connection
    with pytest.raises(NetworkError, match="on this machine or its network"):
        await library.feeds.add(f"http://news.test:{server.port}/")
    assert server.requests == [] and names["news.test"] == []


async def test_a_local_feed_reaches_only_itself_and_never_by_way_of_the_internet(
    library, proxy, server, names, request
):
    request.addfinalizer((other := ScriptedServer()).close)
    server.will(
        redirect(other.origin), redirect("http://news.test/"), redirect("/moved"), feed_reply("Mine", BREAD)
    )
    proxy.will(redirect(f"{server.origin}/secret"))
    for _ in range(2):
        with pytest.raises(NetworkError, match="was not followed"):
            await library.feeds.add(server.origin)
    assert (await library.feeds.add(server.origin))[1].added == 1
    assert other.requests == [] and "/secret" not in [each.path for each in server.requests]


async def test_an_items_link_does_not_send_the_browser_to_this_machine(library, proxy, server, names):
    proxy.will(feed_reply("News", BREAD, link=lambda _: f"{server.origin}/reset"))
    await library.feeds.add("http://news.test/")
    with pytest.raises(NetworkError, match="was not followed"):
        await library.originals.open_link(await library.originals.in_context(1))
    assert server.requests == []


def test_which_addresses_are_public(monkeypatch):
    """They are only judged: nothing is sent."""
    own = [
        SimpleNamespace(address="2a00:1:2:3::5%eth0", netmask="ffff:ffff:ffff:ffff::"),
        SimpleNamespace(address="aa:bb", netmask=None),
    ]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"eth0": own})
    local = (
        "10.0.0.1 192.168.1.1 169.254.0.9 100.64.0.1 224.0.0.1 "
        "::1 fd00::1 64:ff9b::a00:1 2002:a00:1:: 2a00:1:2:3::9"
    ).split()
    assert [each for each in (*local, "2a00:1:2:4::9", "11.0.0.1") if reach.is_public(each)] == [
        "2a00:1:2:4::9",
        "11.0.0.1",
    ]
    assert (
        reach.looks_local("http://nas/")
        and reach.looks_local("http://nas.local./")
        and not reach.looks_local("http://example.org")
    )


async def test_a_public_name_is_admitted_with_a_check_of_its_connection(monkeypatch):
    """It is only judged: nothing is looked up or sent."""
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [(0, 0, 0, "", ("11.0.0.1", 80))])
    check = (await reach.Reach().admit("http://news.test/"))["trace"]
    stream = Mock(get_extra_info=lambda _: ("11.0.0.1", 80))
    await check("connection.connect_tcp.started", {"host": "news.test"})
    await check("connection.connect_tcp.complete", {"return_value": stream})
    stream.aclose.assert_not_called()


async def test_no_cookie_is_sent_back_and_a_redirect_makes_no_second_feed(library, server):
    server.will(redirect("/feed"), feed_reply("Mine", BREAD), redirect("/feed"), feed_reply("Mine", BREAD))
    server.replies.insert(0, feed_reply("Mine", BREAD))
    server.replies[1].headers["Set-Cookie"] = "reader=1"
    for path in ("/feed", "/moved", "/moved"):
        await library.feeds.add(server.origin + path)
    assert len(await library.sources.all()) == 1
    assert [each.headers.get("Cookie") for each in server.requests] == [None] * 5


@pytest.mark.parametrize("name", ["feeds.opml", "./feeds", "~/feed.xml"])
async def test_a_files_name_is_not_taken_for_a_host(core, library, name):
    with pytest.raises(InvalidInput, match="Import the file"):
        await library.feeds.add(name)


def test_the_feeds_command_removes_only_feeds(profile, tmp_path):
    (note := tmp_path / "note.md").write_text("A note of mine.")
    profile.run("sources", "add", str(note))
    assert "no feed 1" in profile.attempt("feeds", "remove", "1").stderr and profile.column(TITLES) == [
        "note"
    ]
