"""Turns a server's refusal into a status and a plain message with the fix."""

import json
import re

from assistant.base.errors import ModelError
from assistant.base.text import one_line, storable
from assistant.base.values import Remedy, RequestStatus

WAS_CUT = "The server reads less than was sent, so this was shortened and asked again"
_TOO_LONG = re.compile(r"context[ _](size|length|window)|too long|too many tokens", re.IGNORECASE)
LONGEST_QUOTE = 200  # of a server's own words
# The HTTP status that an error in mid-stream stands for, by a word in its code or type.
_STATUS_BY_WORD = {
    "rate_limit": 429,
    "quota": 429,
    "api_key": 401,
    "authentication": 401,
    "invalid_request": 400,
}


_NO_TOOLS = re.compile(
    r"(not|n't) support (tool|function)|tool\w*( \w+){0,2} (is|are) not supported|support tool use"
    r"|enable-auto-tool-choice|requires --jinja",
    re.IGNORECASE,
)


_BY_STATUS = {
    RequestStatus.AUTH_FAILED: "The model's server refused the API key, or needs one. Check it in Settings.",
    RequestStatus.RATE_LIMITED: "The model's server is rate-limiting you.",
    RequestStatus.SERVER_DOWN: "The model failed, or cannot be reached.",
    RequestStatus.TIMEOUT: "The model timed out.",
}


def unquoted(error: ModelError) -> str:
    """Describes an error without the server's own words, which could quote the user, for a lasting record."""
    return _BY_STATUS.get(error.status, "The model gave no usable reply.")


class NoToolCalls(ModelError):
    """The server says that this model takes no tools."""


class Objection(ModelError):
    """The server has not taken a request, and its `words` may name what to leave out."""

    def __init__(self, status: RequestStatus, message: str, remedy: Remedy | None, words: str) -> None:
        super().__init__(status, message, remedy)
        self.words = words


class PromptWasCut(ModelError):
    """The server has read only a part of the prompt, so its reply is not to be trusted."""

    def __init__(self, tokens_read: int) -> None:
        message = (
            f"The server read only {tokens_read:,} tokens of this, so its answer was dropped. "
            "Retry, or give the model a larger context on the server."
        )
        super().__init__(RequestStatus.REJECTED, message, Remedy.MODEL_SETTINGS)
        self.tokens_read = tokens_read


def refusal(status: int, body: str, *, server: str, key: str | None, retry_after: str = "") -> ModelError:
    """Makes the error for a reply with an HTTP status of failure. `server` begins its first sentence."""
    if key:
        body = body.replace(key, "[key]")
    words = _server_words(body)
    said = f" It said: “{words}”" if words else ""
    if status in (401, 403):  # the server's words are left out: some repeat part of the key
        what = "refused the API key. Check the key" if key else "needs an API key. Add one"
        return ModelError(RequestStatus.AUTH_FAILED, f"{server} {what} in Settings.", Remedy.MODEL_SETTINGS)
    if status == 429:
        wait = f"{retry_after} seconds" if retry_after.isdecimal() else "a moment"
        return ModelError(
            RequestStatus.RATE_LIMITED, f"{server} is rate-limiting you. Wait {wait}, then retry.{said}"
        )
    if _NO_TOOLS.search(body) and "reasoning_effort" not in body:
        return NoToolCalls(RequestStatus.REJECTED, f"{server} cannot use tools with this model.{said}")
    if status == 408:
        return ModelError(RequestStatus.TIMEOUT, f"{server} timed out. Retry.")
    if status >= 500:
        message = f"{server} failed (status {status}). Retry in a moment.{said}"
        return Objection(RequestStatus.SERVER_DOWN, message, None, body)
    if status == 413 or _TOO_LONG.search(body):
        message = (
            "This is too long for the model. Shorten it, start a new chat, "
            "or set the context size in Settings to what the model can read."
        )
    elif status == 404 or status < 400:
        message = f"{server} has no such model or address (status {status}). Check both in Settings.{said}"
    else:
        message = f"{server} rejected the request (status {status}). Check the model in Settings.{said}"
    return Objection(RequestStatus.REJECTED, message, Remedy.MODEL_SETTINGS, body)


def status_of_streamed_error(error: object) -> int:
    """Finds the real status of an error in mid-stream, which came with 200. It is inside, if anywhere."""
    if not isinstance(error, dict):
        return 500
    code = str(error.get("code"))
    if code.isdecimal() and 400 <= int(code) < 600:
        return int(code)
    kind = f"{code} {error.get('type')}"
    if _TOO_LONG.search(kind):
        return 400
    return next((status for word, status in _STATUS_BY_WORD.items() if word in kind), 500)


def _server_words(body: str) -> str:
    """Finds the message in an error's body, which may be JSON or plain text. A web page has none."""
    try:
        said = json.loads(body)
    except (ValueError, RecursionError):
        said = "" if body.lstrip().startswith("<") else body
    for field in ("error", "detail", "message"):
        if isinstance(said, dict) and field in said:
            said = said[field]
    return storable(one_line(said, LONGEST_QUOTE)) if isinstance(said, str) else ""
