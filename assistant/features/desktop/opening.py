"""The tools that open applications and addresses."""

import re
from typing import Annotated
from urllib.parse import parse_qsl, urlsplit

from assistant.base.categories import Category
from assistant.base.errors import Refused, Unavailable
from assistant.core.tools.tool import Done, Policy, Traits, about, tool
from assistant.features.desktop.app_names import best_match
from assistant.native.applications import Application
from assistant.native.programs import open_with_default_app
from assistant.privacy.net import Network
from assistant.privacy.outbound import Errand

MAIL_FIELDS = {"to", "cc", "bcc", "subject", "body"}  # some mail programs would also attach a file


def _application(name: str) -> Application:
    if found := best_match(name):
        return found[0]
    raise Unavailable(f"No installed application is called “{name}”.")


def _address(url: str) -> str:
    url = url.strip()
    if re.fullmatch(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", url):
        url = f"mailto:{url}"
    elif re.match(r"[\w][\w-]*(\.[\w-]+)+(:\d+)?([/?#]|$)", url):
        url = f"https://{url}"
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and parts.hostname and "\\" not in url
    except ValueError:
        parts, is_web = urlsplit(""), False
    is_mail = parts.scheme == "mailto" and {key.lower() for key, _ in parse_qsl(parts.query)} <= MAIL_FIELDS
    if not (is_web or is_mail) or not url.isprintable():
        raise Refused("Only web and mail addresses can be opened.")
    return url.replace(" ", "%20")


def _destination(url: str) -> str:
    parts = urlsplit(_address(url))
    return f"a mail to {parts.path}" if parts.scheme == "mailto" else str(parts.hostname)


class Opening:
    def __init__(self, network: Network) -> None:
        self._network = network

    @tool(
        Traits("Open an application", "window", changes=True, cues="launch"),
        lambda _, given: f"Open {_application(given.name).name}",
    )
    async def open_app(self, name: Annotated[str, about(max_length=100)]) -> Done:
        """Open an installed application by its name."""
        await (application := _application(name)).start()
        return Done(f"Opened {application.name}.")

    @tool(
        Traits(
            "Open a web or mail address",
            "globe",
            default=Policy.ASK,
            changes=True,
            cues="website url http browser",
        ),
        lambda _, given: f"Open {_destination(given.url)}",
        lambda _, given: _address(given.url),
    )
    async def open_url(self, url: Annotated[str, about(max_length=8000)]) -> Done:
        """Open a web page in the browser, or start an email with a mailto: address."""
        with self._network.leaving_for(
            _destination(url),
            Errand("Opening an address", frozenset({Category.CHATS})),
            len(url.encode()),
            url,
        ):
            await open_with_default_app(_address(url))
        return Done(f"Opened {_destination(url)}.")
