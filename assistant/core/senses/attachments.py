"""Text that goes with a question, and how a model gets it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from msgspec import Struct

from assistant.base.categories import Category
from assistant.base.text import one_line
from assistant.base.values import AttachmentKind
from assistant.core.llm.prompt import estimate_tokens, tagged
from assistant.privacy.sharing import Part

GAP = "\n[…]\n"
LEAST_TOKENS = 40
_DESCRIPTIONS = {
    AttachmentKind.TITLE: "The title of the user's window",
    AttachmentKind.SELECTION: "The text that the user has selected",
    AttachmentKind.WINDOW: "The text in the user's window",
    AttachmentKind.REGION: "The text in a part of the user's screen",
    AttachmentKind.CLIPBOARD: "The user's clipboard",
    AttachmentKind.FILE: "The file {}",
}


@dataclass(eq=False)
class Attachment:
    """Only the core changes one, and then publishes `AttachmentChanged`."""

    kind: AttachmentKind
    name: str
    text: str = field(default="", repr=False)
    problem: str = ""  # why no model gets it
    is_pending: bool = False  # its text is still to be read from a picture
    is_automatic: bool = False  # it came with the hotkey

    @property
    def category(self) -> Category:
        return (
            Category.FILES
            if self.kind in (AttachmentKind.CLIPBOARD, AttachmentKind.FILE)
            else Category.SCREEN
        )

    @property
    def is_usable(self) -> bool:
        return bool(self.text) and not self.problem


class AttachmentChanged(Struct, frozen=True):
    attachment: Attachment


def shortened(text: str, characters: int) -> str:
    """Its start and its end: an error is as often at the one as at the other."""
    half = max(characters - len(GAP), 2) // 2
    return text if len(text) <= characters else f"{text[:half]}{GAP}{text[-half:]}"


def fitted(attachments: Sequence[Attachment], tokens: int) -> tuple[tuple[Attachment, ...], int]:
    """Copies that take at most `tokens`, and the tokens left. The short ones stay whole."""
    usable = sorted((each for each in attachments if each.is_usable), key=lambda each: len(each.text))
    copies = {each: replace(each) for each in attachments}
    for position, each in enumerate(usable):
        share, copy = tokens // (len(usable) - position), copies[each]
        while (cost := estimate_tokens(_block(copy))) > share and len(copy.text) > LEAST_TOKENS:
            copy.text = shortened(each.text, int(len(copy.text) * share / cost * 0.98))
        if cost > share:
            copy.problem = "There was no room for it."
        else:
            tokens -= cost
    return tuple(copies.values()), tokens


def parts_of(attachments: Sequence[Attachment]) -> list[Part]:
    return [Part(_block(each), frozenset({each.category})) for each in attachments if each.is_usable]


def _block(attachment: Attachment) -> str:
    about = _DESCRIPTIONS[attachment.kind].format(one_line(attachment.name, 80))
    return tagged("context", f"{about}:\n{attachment.text}")
