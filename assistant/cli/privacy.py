from argparse import Namespace

from assistant.base.clock import moment_text
from assistant.base.values import Category
from assistant.cli.headless import with_core
from assistant.core.core import Core
from assistant.privacy.outbound import NO_REQUESTS
from assistant.terminal import output


@with_core
async def pause(core: Core, arguments: Namespace) -> None:
    await core.privacy.pause(arguments.minutes)
    ends = core.privacy.pause_ends
    assert ends
    record = {"privacy_mode": True, "until": ends.astimezone().isoformat()}
    output.result(arguments, record, f"Privacy mode is on, and ends {moment_text(ends)}.")


@with_core
async def list_requests(core: Core, arguments: Namespace) -> None:
    rows = []
    for each in reversed(await core.outbound.newest()):
        time = each.sent_at.astimezone()
        record = {
            "time": time.isoformat(),
            "destination": each.destination,
            "purpose": each.purpose,
            "categories": [name.lower() for name in each.categories],
            "sent_bytes": each.sent_bytes,
            "received_bytes": each.received_bytes,
        }
        kinds = ", ".join(Category(name).label for name in each.categories)
        cells = [f"{time:%Y-%m-%d %H:%M:%S}", each.destination, f"{each.sent_bytes:,} B", each.purpose, kinds]
        rows.append((record, cells))
    output.table(arguments, rows)
    if not rows:
        output.note(NO_REQUESTS)
