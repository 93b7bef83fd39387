"""The commands `pause` and `requests`."""

from argparse import Namespace

from assistant.base.categories import Category
from assistant.base.clock import local_time, moment_text
from assistant.core.extension.terminal import Commands
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.outbound import NO_REQUESTS, OutboundLog
from assistant.store.tables import OutboundRequest
from assistant.terminal import output


class PrivacyCommands:
    """Switches privacy mode on for a while, and lists what has left this machine."""

    def __init__(
        self,
        privacy: PrivacyManager,
        outbound: OutboundLog,
    ) -> None:
        self._privacy = privacy
        self._outbound = outbound

    def declare(self, commands: Commands) -> None:
        pause = commands.add("pause", self.pause, "switch privacy mode on for a while")
        pause.add_argument("minutes", metavar="MINUTES", type=int)
        commands.add("requests", self.list_requests, "list what has left this machine")

    async def pause(self, arguments: Namespace) -> None:
        await self._privacy.pause(arguments.minutes)
        ends = self._privacy.pause_ends
        assert ends
        record = {"privacy_mode": True, "until": local_time(ends).isoformat()}
        output.result(arguments, record, f"Privacy mode is on, and ends {moment_text(ends)}.")

    async def list_requests(self, arguments: Namespace) -> None:
        requests = await self._outbound.newest()
        output.table(arguments, [_row(request) for request in reversed(requests)])
        if not requests:
            output.note(NO_REQUESTS)


def _row(request: OutboundRequest) -> tuple[dict[str, object], list[str]]:
    time = local_time(request.sent_at)
    record = {
        "time": time.isoformat(),
        "destination": request.destination,
        "purpose": request.purpose,
        "categories": [name.lower() for name in request.categories],
        "sent_bytes": request.sent_bytes,
        "received_bytes": request.received_bytes,
    }
    kinds = ", ".join(Category.named(name).label for name in request.categories)
    sent = f"{request.sent_bytes:,} B"
    return record, [f"{time:%Y-%m-%d %H:%M:%S}", request.destination, sent, request.purpose, kinds]
