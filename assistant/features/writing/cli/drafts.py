"""The command `drafts`."""

from argparse import Namespace

from assistant.base.clock import local_time
from assistant.base.errors import InvalidInput
from assistant.core.extension.terminal import Commands
from assistant.features.library.service import Library
from assistant.features.writing.drafts import MAX_TEXT, Drafts, OpenedDraft
from assistant.features.writing.tables import Comment, Draft, Reason
from assistant.terminal import output

MAX_INPUT_BYTES = 4 * MAX_TEXT  # a character takes up to four


class DraftCommands:
    """Lists, prints and changes the drafts, their history and their comments."""

    def __init__(self, drafts: Drafts, library: Library) -> None:
        self._drafts = drafts
        self._library = library

    def declare(self, commands: Commands) -> None:
        drafts = commands.add_family("drafts", self.list_drafts, "what you are writing")
        drafts.add("list", self.list_drafts, "list them")
        new = drafts.add("new", self.new, "begin one, with its text from standard input")
        new.add_argument("title", metavar="TITLE", nargs="*")
        new.add_argument("--workspace", metavar="NAME", default="")
        new.add_argument("--brief", metavar="ID", type=int, help="begin with this brief instead")
        drafts.add_with_id("show", self.show, "print one")
        drafts.add_with_id("save", self.save, "replace its text, from standard input")
        drafts.add_with_id("history", self.history, "list its earlier versions")
        restore = drafts.add_with_id("restore", self.restore, "bring an earlier version of it back")
        restore.add_argument("version", metavar="VERSION", type=int, help="its number in the history")
        drafts.add_with_id("file", self.file, "file it in the wiki")
        delete = drafts.add_with_id("delete", self.delete, "delete it")
        delete.add_argument("--yes", action="store_true", help="do not ask first")
        comment = drafts.add_with_id("comment", self.comment, "comment on some of its words")
        comment.add_argument("quote", metavar="WORDS")
        comment.add_argument("text", metavar="COMMENT", nargs="+")

    async def list_drafts(self, arguments: Namespace) -> None:
        listing = await self._drafts.listed()
        rows = []
        for draft in listing.drafts:
            time = local_time(draft.updated_at)
            workspace = listing.workspaces.get(draft.workspace_id or 0, "")
            record = {"id": draft.id, "title": draft.name, "workspace": workspace, "time": time.isoformat()}
            rows.append((record, (str(draft.id), f"{time:%Y-%m-%d %H:%M}", draft.name, workspace)))
        output.table(arguments, rows)
        if not rows:
            output.note("There is no draft yet.")

    async def new(self, arguments: Namespace) -> None:
        title = " ".join(arguments.title)
        text = ""
        if arguments.brief is not None:
            brief_title, text = await self._library.briefs.outline(arguments.brief)
            title = title or brief_title
        elif not output.has_terminal():
            text = output.read_input(MAX_INPUT_BYTES)
        opened = await self._drafts.create(title, text, arguments.workspace)
        _print(arguments, opened, f"Draft {opened.draft.id} is saved.")

    async def show(self, arguments: Namespace) -> None:
        opened = await self._drafts.open(arguments.id)
        _print(arguments, opened, opened.draft.text.removesuffix("\n"))
        if arguments.json:
            return
        for comment in opened.comments:
            if not comment.is_resolved:
                output.note(_comment_line(comment, opened.draft))

    async def save(self, arguments: Namespace) -> None:
        text = output.read_input(MAX_INPUT_BYTES)
        if not text.strip():
            raise InvalidInput("Standard input was empty, so the draft stays as it is.")
        opened = await self._drafts.save(arguments.id, text, reason=Reason.EARLIER)
        _print(arguments, opened, "Saved.")

    async def history(self, arguments: Namespace) -> None:
        await self._drafts.open(arguments.id)  # it refuses a number that is no draft's
        for version in await self._drafts.history(arguments.id):
            time = local_time(version.created_at)
            record = {
                "id": version.id,
                "time": time.isoformat(),
                "reason": version.reason.lower(),
                "characters": version.characters,
            }
            about = f"{version.reason.label}, {version.characters:,} characters"
            output.result(arguments, record, f"{version.id}  {time:%Y-%m-%d %H:%M}  {about}")

    async def restore(self, arguments: Namespace) -> None:
        version_ids = [version.id for version in await self._drafts.history(arguments.id)]
        if arguments.version not in version_ids:
            raise InvalidInput(f"Draft {arguments.id} has no version {arguments.version}.")
        opened = await self._drafts.restore(arguments.version)
        _print(arguments, opened, f"Draft {opened.draft.id} is restored.")

    async def comment(self, arguments: Namespace) -> None:
        text = (await self._drafts.open(arguments.id)).draft.text
        quote = arguments.quote
        if not quote or quote not in text:
            raise InvalidInput("Those words are not in the draft.")
        if text.count(quote) > 1:
            raise InvalidInput("Those words stand in it more than once. Quote more.")
        start = text.index(quote)
        opened = await self._drafts.comment(
            arguments.id, (start, start + len(quote)), " ".join(arguments.text)
        )
        _print(arguments, opened, "Saved.")

    async def file(self, arguments: Namespace) -> None:
        await self._drafts.file(arguments.id)
        opened = await self._drafts.open(arguments.id)
        _print(arguments, opened, f"Filed in the wiki, as “{opened.draft.name}”.")

    async def delete(self, arguments: Namespace) -> None:
        opened = await self._drafts.open(arguments.id)
        question = f"Delete “{opened.draft.name}” and its history?"
        output.require_consent(arguments, question, "Nothing was deleted.")
        await self._drafts.delete(arguments.id)
        output.result(arguments, {"id": arguments.id}, "Deleted.")


def _print(arguments: Namespace, opened: OpenedDraft, said: str) -> None:
    """Prints what is `said`, or with `--json` the whole draft."""
    draft = opened.draft
    comments = [
        {
            "text": comment.text,
            "quote": comment.words_in(draft),
            "from": comment.anchor_from,
            "to": comment.anchor_to,
            "resolved": comment.is_resolved,
        }
        for comment in opened.comments
    ]
    record = {"id": draft.id, "title": draft.name, "text": draft.text, "comments": comments}
    output.result(arguments, record, said)


def _comment_line(comment: Comment, draft: Draft) -> str:
    if words := comment.words_in(draft):
        return f"(On “{words}”: {comment.text})"
    return f"(On “{comment.quote}”, which is gone: {comment.text})"
