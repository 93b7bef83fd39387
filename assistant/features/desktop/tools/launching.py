"""The tools that open applications and addresses."""

import re
from typing import Annotated, Any
from urllib.parse import parse_qsl, urlsplit

from assistant.base.categories import Category
from assistant.base.errors import Refused, Unavailable
from assistant.core.tools.tool import UNLISTED, Done, Policy, Traits, about, tool
from assistant.native.applications import Application, installed
from assistant.native.programs import open_with_default_app
from assistant.privacy.net import Network
from assistant.privacy.outbound import Errand

MAIL_FIELDS = {"to", "cc", "bcc", "subject", "body"}  # some mail programs would also attach a file


def _says_open_app(_: object, given: Any) -> str:
    return f"Open {_application_named(given.name, given.file).name}"


def _says_open_url(_: object, given: Any) -> str:
    return f"Open {_destination_of(_checked_address(given.url))}"


def _exact_address(_: object, given: Any) -> str:
    return _checked_address(given.url)


class LaunchTools:
    """Starts installed applications, and hands addresses to the browser or the mail program."""

    def __init__(self, network: Network) -> None:
        self._network = network

    @tool(Traits("Open an application", "window", changes=True, cues="launch"), _says_open_app)
    async def open_app(
        self, name: Annotated[str, about(max_length=100)], file: Annotated[str, UNLISTED] = ""
    ) -> Done:
        """Open an installed application by its name."""
        application = _application_named(name, file)
        await application.start()
        return Done(f"Opened {application.name}.")

    @tool(
        Traits(
            "Open a web or mail address",
            "globe",
            default=Policy.ASK,
            changes=True,
            cues="website url http browser",
        ),
        _says_open_url,
        _exact_address,
    )
    async def open_url(self, url: Annotated[str, about(max_length=8000)]) -> Done:
        """Open a web page in the browser, or start an email with a mailto: address."""
        address = _checked_address(url)
        destination = _destination_of(address)
        errand = Errand("Opening an address", frozenset({Category.CHATS}))
        with self._network.leaving_for(destination, errand, len(url.encode()), url):
            await open_with_default_app(address)
        return Done(f"Opened {destination}.")


def _application_named(name: str, file: str) -> Application:
    """A row gives its entry's file too, since two applications may have one name."""
    from assistant.features.desktop.app_names import best_match

    for application in installed() if file else ():
        if str(application.file) == file:
            return application
    if match := best_match(name):
        return match.application
    raise Unavailable(f"No installed application is called “{name}”.")


def _checked_address(url: str) -> str:
    """The address as it is opened. Raises Refused for any but a web or mail address."""
    url = _with_scheme(url.strip())
    if not _is_web_or_mail(url) or not url.isprintable():
        raise Refused("Only web and mail addresses can be opened.")
    return url.replace(" ", "%20")


def _with_scheme(url: str) -> str:
    """Completes "ann@example.org" and "example.org/page"."""
    if re.fullmatch(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", url):
        return f"mailto:{url}"
    if re.match(r"[\w][\w-]*(\.[\w-]+)+(:\d+)?([/?#]|$)", url):
        return f"https://{url}"
    return url


def _is_web_or_mail(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    if parts.scheme == "mailto":
        return all(field.lower() in MAIL_FIELDS for field, _ in parse_qsl(parts.query))
    # A browser reads a backslash as a slash, and so might go to another host than the one that is shown.
    return parts.scheme in ("http", "https") and bool(parts.hostname) and "\\" not in url


def _destination_of(address: str) -> str:
    parts = urlsplit(address)
    return f"a mail to {parts.path}" if parts.scheme == "mailto" else str(parts.hostname)
