"""The command `briefs`."""

from argparse import Namespace

from assistant.core.extension.terminal import Commands
from assistant.features.library.briefs.tables import BriefStatus
from assistant.features.library.briefs.wording import BriefView
from assistant.features.library.cli.wiki import quote_record
from assistant.features.library.service import Library
from assistant.features.library.tools import NO_PICKS
from assistant.terminal import output


class BriefCommands:
    """Prints the briefs and today's cards, and files or dismisses a brief."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def declare(self, commands: Commands) -> None:
        briefs = commands.add_family("briefs", self.list_briefs, "what is new in your feeds and newsletters")
        briefs.add("list", self.list_briefs, "list those that wait")
        briefs.add("today", self.today, "print today's cards")
        briefs.add_with_id("file", self.file, "file one in the wiki")
        briefs.add_with_id("dismiss", self.dismiss, "dismiss one, and see less like it")

    async def list_briefs(self, arguments: Namespace) -> None:
        views = await self._library.briefs.drafts()
        for view in views:
            lines = [f"{view.brief.id}  {view.title}"]
            if view.synthesis:
                lines.append(f"  {view.synthesis}")
            lines += [f"  “{quote.text}” ({quote.where})" for quote in view.lines]
            if view.anchors:
                lines.append(f"  In the wiki: {', '.join(page.title for page in view.anchors)}")
            output.result(arguments, _brief_record(view), "\n".join(lines))
        if not views:
            output.note("No brief is waiting.")

    async def today(self, arguments: Namespace) -> None:
        cards = await self._library.briefs.cards()
        for card in cards:
            record = _brief_record(card.brief) | {
                "why_now": card.brief.why_now,
                "why_you": card.why_you,
                "who": card.brief.voices,
                "angles": card.brief.angles,
            }
            lines = [f"{card.card.brief_id}  {card.brief.title}", *card.indented_parts]
            output.result(arguments, record, "\n".join(lines))
        if not cards:
            output.note(NO_PICKS)

    async def file(self, arguments: Namespace) -> None:
        await self._library.briefs.decide(arguments.id, BriefStatus.FILED)
        output.result(arguments, {"id": arguments.id}, "Filed in the wiki.")

    async def dismiss(self, arguments: Namespace) -> None:
        await self._library.briefs.decide(arguments.id, BriefStatus.DISMISSED)
        output.result(arguments, {"id": arguments.id}, "Dismissed. You will see less like it.")


def _brief_record(view: BriefView) -> dict[str, object]:
    return {
        "id": view.brief.id,
        "title": view.title,
        "synthesis": view.synthesis,
        "cited": [quote_record(quote) for quote in view.lines],
        "anchors": [page.title for page in view.anchors],
    }
