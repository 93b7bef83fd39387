import secrets
from typing import Annotated

from assistant.base.categories import Category
from assistant.base.errors import Refused, Unavailable
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Policy, Traits, about, tool
from assistant.privacy.clipboard import Clipboard


class ClipboardTools:
    def __init__(self, clipboard: Clipboard) -> None:
        self._clipboard = clipboard
        self._replaced = ("", "")  # a token and the text; in memory only, since it may be a password

    @tool(
        Traits(
            "Read the clipboard",
            "copy",
            default=Policy.ASK,
            outside_text=True,
            gives=Category.FILES,
            cues="clipboard copied",
        )
    )
    async def read_clipboard(self) -> Done:
        """Read the text that the user has copied to the clipboard."""
        text = await self._clipboard.capture()
        return Done("On the clipboard:", text) if text.strip() else Done("The clipboard holds no text.")

    @tool(
        Traits("Copy to the clipboard", "copy", changes=True, stores=Category.FILES, cues="clipboard"),
        exact=lambda _, given: given.text,
    )
    async def write_clipboard(self, text: Annotated[str, about(max_length=100_000)]) -> Done:
        """Copy a text to the clipboard."""
        undo = None
        try:
            self._replaced = secrets.token_hex(8), await self._clipboard.read()
            undo = Call("restore_clipboard", {"token": self._replaced[0]})
        except Refused:
            self._replaced = ("", "")
        await self._clipboard.write(text)
        return Done("Copied.", undo=undo)

    @tool(Traits("Restore the clipboard", "copy", changes=True, stores=Category.FILES, internal=True))
    async def restore_clipboard(self, token: str) -> Done:
        if token != self._replaced[0]:
            raise Unavailable("What was on the clipboard before is no longer known: it is never stored.")
        await self._clipboard.write(self._replaced[1])
        return Done("Restored.")
