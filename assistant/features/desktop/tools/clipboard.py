"""The tools that read and write the clipboard."""

import secrets
from typing import Annotated

from assistant.base.categories import Category
from assistant.base.errors import Refused, Unavailable
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Policy, Traits, about, tool
from assistant.privacy.clipboard import Clipboard


class ClipboardTools:
    """Reads and writes the clipboard. Undo can bring back what the last write replaced."""

    def __init__(self, clipboard: Clipboard) -> None:
        self._clipboard = clipboard
        # The replaced text may be a password, so it stays in memory, and the stored Undo holds only a token.
        self._replaced_text = ""
        self._undo_token: str | None = None

    async def _text_of_unknown_owner(self) -> str:
        return "" if self._clipboard.has_a_known_owner() else await self._clipboard.capture()

    @tool(
        Traits(
            "Read the clipboard",
            "copy",
            default=Policy.ASK,
            outside_text=True,
            gives=Category.FILES,
            cues="clipboard copied",
        ),
        shows_first=_text_of_unknown_owner,
    )
    async def read_clipboard(self) -> Done:
        """Read the text that the user has copied to the clipboard."""
        text = await self._clipboard.capture()
        if not text.strip():
            return Done("The clipboard holds no text.")
        return Done("On the clipboard:", text)

    @tool(
        Traits("Copy to the clipboard", "copy", changes=True, stores=Category.FILES, cues="clipboard"),
        exact=lambda _, given: given.text,
    )
    async def write_clipboard(self, text: Annotated[str, about(max_length=100_000)]) -> Done:
        """Copy a text to the clipboard."""
        undo = await self._remember_content()
        await self._clipboard.write(text)
        return Done("Copied.", undo=undo)

    @tool(Traits("Restore the clipboard", "copy", changes=True, stores=Category.FILES, internal=True))
    async def restore_clipboard(self, token: str) -> Done:
        if token != self._undo_token:
            raise Unavailable("What was on the clipboard before is no longer known: it is never stored.")
        await self._clipboard.write(self._replaced_text)
        return Done("Restored.")

    async def _remember_content(self) -> Call | None:
        """Returns the call that restores what is on the clipboard now, unless the gate refuses to read it."""
        try:
            self._replaced_text = await self._clipboard.read()
        except Refused:
            self._replaced_text = ""
            self._undo_token = None
            return None
        self._undo_token = secrets.token_hex(8)
        return Call("restore_clipboard", {"token": self._undo_token})
