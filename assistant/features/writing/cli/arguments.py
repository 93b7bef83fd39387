"""The arguments of the writing commands."""

from functools import partial

from assistant.core.core import Core
from assistant.core.extension.terminal import Commands
from assistant.features.writing.cli import drafts as drafts_cli
from assistant.features.writing.cli import writing as writing_cli

FROM_INPUT = "from standard input"


def declare(core: Core, commands: Commands) -> None:
    write = commands.add("write", partial(writing_cli.write, core), f"do an action on the text {FROM_INPUT}")
    write.add_argument("action", metavar="ACTION", help="a name from `actions list`")
    write.add_argument("choice", metavar="CHOICE", nargs="*", help="the tone, or the language")
    write.add_argument("--diff", action="store_true", help="mark [-what went-] and {+what came+}")
    actions = commands.add_family(
        "actions", partial(writing_cli.list_actions, core), "what can be done with a selected text"
    )
    actions.add("list", partial(writing_cli.list_actions, core), "list them")
    add = actions.add("add", partial(writing_cli.add_action, core), "add one of your own, or change it")
    for each in (
        add,
        actions.add("remove", partial(writing_cli.remove_action, core), "remove one of your own"),
    ):
        each.add_argument("name", metavar="NAME")
    add.add_argument("instruction", metavar="INSTRUCTION", nargs="+")

    style = commands.add_family(
        "style", partial(writing_cli.show_style, core), "the portrait of how you write"
    )
    style.add("show", partial(writing_cli.show_style, core), "print its dimensions")
    style.add("learn", partial(writing_cli.learn_style, core), f"add a sample of your writing, {FROM_INPUT}")
    style.add("compare", partial(writing_cli.compare_style, core), f"say how near a text is, {FROM_INPUT}")
    change = style.add("set", partial(writing_cli.set_style, core), "set a dimension by hand")
    change.add_argument("dimension", metavar="DIMENSION", type=str.lower)
    change.add_argument("value", metavar="VALUE", type=float, nargs="?", help="default: as measured")

    drafts = commands.add_family("drafts", partial(drafts_cli.list_drafts, core), "what you are writing")
    drafts.add("list", partial(drafts_cli.list_drafts, core), "list them")
    new = drafts.add("new", partial(drafts_cli.new, core), f"begin one, with its text {FROM_INPUT}")
    new.add_argument("title", metavar="TITLE", nargs="*")
    new.add_argument("--workspace", metavar="NAME", default="")
    new.add_argument("--brief", metavar="ID", type=int, help="begin with this brief instead")
    drafts.add_with_id("show", partial(drafts_cli.show, core), "print one")
    drafts.add_with_id("save", partial(drafts_cli.save, core), f"replace its text, {FROM_INPUT}")
    drafts.add_with_id("history", partial(drafts_cli.history, core), "list its earlier versions")
    restore = drafts.add_with_id(
        "restore", partial(drafts_cli.restore, core), "bring an earlier version of it back"
    )
    restore.add_argument("version", metavar="VERSION", type=int, help="its number in the history")
    drafts.add_with_id("file", partial(drafts_cli.file, core), "file it in the wiki")
    drafts.add_with_id("delete", partial(drafts_cli.delete, core), "delete it").add_argument(
        "--yes", action="store_true", help="do not ask first"
    )
    comment = drafts.add_with_id("comment", partial(drafts_cli.comment, core), "comment on some of its words")
    comment.add_argument("quote", metavar="WORDS")
    comment.add_argument("text", metavar="COMMENT", nargs="+")
