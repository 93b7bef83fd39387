"""The arguments of the library commands."""

from functools import partial

from assistant.core.core import Core
from assistant.core.extension.terminal import Commands
from assistant.features.library.cli import briefs as briefs_cli
from assistant.features.library.cli import sources as sources_cli
from assistant.features.library.cli import wiki as wiki_cli

WEIGHTINGS = ("own", "library", "reference", "caution")


def declare(core: Core, commands: Commands) -> None:
    sources = commands.add_family(
        "sources", partial(sources_cli.list_sources, core), "the folders and files that are read"
    )
    sources.add("list", partial(sources_cli.list_sources, core), "list them, with what could not be read")
    add = sources.add(
        "add", partial(sources_cli.add, core), "watch a folder, or take in a file or an article"
    )
    add.add_argument("places", metavar="PLACE", nargs="+", help="a path, or an article's address")
    remove = sources.add_with_id("remove", partial(sources_cli.remove, core), "remove one; its files stay")
    weigh = sources.add_with_id(
        "weigh", partial(sources_cli.weigh, core), "set a source's or a feed's weighting"
    )
    weigh.add_argument("weighting", choices=WEIGHTINGS, type=str.lower)
    sources.add("actions", partial(sources_cli.actions, core), "list the action items that wait")
    remind = sources.add_with_id(
        "remind", partial(sources_cli.remind, core), "make a reminder of an action item"
    )
    remind.add_argument("when", metavar="WHEN", nargs="*", help="such as: friday at 10")
    sources.add_with_id("dismiss", partial(sources_cli.dismiss, core), "dismiss an action item")
    sources.add("activity", partial(sources_cli.activity, core), "list the background runs")

    feeds = commands.add_family("feeds", partial(sources_cli.list_feeds, core), "RSS and Atom feeds")
    feeds.add("list", partial(sources_cli.list_feeds, core), "list them, with their health")
    feeds.add("add", partial(sources_cli.follow, core), "follow a feed, or a site's").add_argument(
        "address", metavar="ADDRESS"
    )
    unfollow = feeds.add_with_id(
        "remove", partial(sources_cli.unfollow, core), "stop following one, and remove its items"
    )
    for asking in (remove, unfollow):
        asking.add_argument("--yes", action="store_true", help="do not ask first")
    feeds.add("poll", partial(sources_cli.poll, core), "check them all now")

    wiki = commands.add_family(
        "wiki", partial(wiki_cli.list_pages, core), "the people and topics of your sources"
    )
    wiki.add("list", partial(wiki_cli.list_pages, core), "list the pages")
    for name, run, about in (
        ("show", wiki_cli.show, "print a page"),
        ("note", wiki_cli.note, "set your notes on a page, from standard input"),
    ):
        wiki.add(name, partial(run, core), about).add_argument("title", metavar="TITLE", nargs="+")
    wiki.add("compile", partial(wiki_cli.compile_now, core), "bring it up to date")
    wiki.add("lint", partial(wiki_cli.lint, core), "list what seems amiss, and the suggested links")
    wiki.add("export", partial(wiki_cli.export, core), "write it as an Obsidian vault").add_argument(
        "folder", metavar="DIR"
    )

    briefs = commands.add_family(
        "briefs", partial(briefs_cli.list_briefs, core), "what is new in your feeds and newsletters"
    )
    briefs.add("list", partial(briefs_cli.list_briefs, core), "list those that wait")
    briefs.add("today", partial(briefs_cli.today, core), "print today's cards")
    briefs.add_with_id("file", partial(briefs_cli.file, core), "file one in the wiki")
    briefs.add_with_id("dismiss", partial(briefs_cli.dismiss, core), "dismiss one, and see less like it")
