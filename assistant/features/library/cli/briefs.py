from argparse import Namespace

from assistant.core.core import Core
from assistant.features.library.briefs.tables import Status
from assistant.features.library.briefs.wording import BriefView
from assistant.features.library.cli.wiki import quoted
from assistant.features.library.feature import NO_PICKS
from assistant.features.library.service import Library
from assistant.terminal import output


def _record(view: BriefView) -> dict[str, object]:
    return {
        "id": view.brief.id,
        "title": view.title,
        "cited": list(map(quoted, view.lines)),
        "anchors": [it.title for it in view.anchors],
    }


async def list_briefs(core: Core, arguments: Namespace) -> None:
    for each in (views := await core.service(Library).briefs.drafts()):
        anchors = [f"  In the wiki: {', '.join(it.title for it in each.anchors)}"] * bool(each.anchors)
        lines = [
            f"{each.brief.id}  {each.title}",
            *(f"  “{it.text}” ({it.where})" for it in each.lines),
            *anchors,
        ]
        output.result(arguments, _record(each), "\n".join(lines))
    if not views:
        output.note("No brief is waiting.")


async def today(core: Core, arguments: Namespace) -> None:
    for each in (cards := await core.service(Library).briefs.cards()):
        record = {
            "why_now": each.brief.why_now,
            "why_you": each.why_you,
            "who": each.brief.voices,
            "angles": each.angles,
        }
        parts = (f"  {name}: {' '.join(text.splitlines())}" for name, text in each.parts.items())
        output.result(
            arguments,
            _record(each.brief) | record,
            "\n".join([f"{each.card.brief_id}  {each.brief.title}", *parts]),
        )
    if not cards:
        output.note(NO_PICKS)


async def file(core: Core, arguments: Namespace) -> None:
    await core.service(Library).briefs.decide(arguments.id, Status.FILED)
    output.result(arguments, {"id": arguments.id}, "Filed in the wiki.")


async def dismiss(core: Core, arguments: Namespace) -> None:
    await core.service(Library).briefs.decide(arguments.id, Status.DISMISSED)
    output.result(arguments, {"id": arguments.id}, "Dismissed. You will see less like it.")
