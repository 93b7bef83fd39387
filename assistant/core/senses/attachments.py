"""Text that goes with a question, and how a model gets it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from msgspec import Struct

from assistant.base.categories import Category
from assistant.base.text import one_line
from assistant.base.values import AttachmentKind
from assistant.core.llm.prompt import estimate_tokens, inert_within, tagged
from assistant.privacy.sharing import Part

GAP = "\n[…]\n"
LEAST_CHARACTERS = 40  # a text is not shortened further
CUT_MARGIN = 0.98  # a cut aims a little below the room, so that few are needed
LONGEST_NAME = 80
_DESCRIPTIONS = {
    AttachmentKind.TITLE: "The title of the user's window",
    AttachmentKind.SELECTION: "The text that the user has selected",
    AttachmentKind.WINDOW: "The text in the user's window",
    AttachmentKind.REGION: "The text in a part of the user's screen",
    AttachmentKind.CLIPBOARD: "The user's clipboard",
    AttachmentKind.FILE: "The file {}",
}


class AttachmentHandle:
    """Stands for one attachment, before and after its picture is read."""


@dataclass(frozen=True)
class Attachment:
    """A text that goes with a question, as it was at one moment. `AttachmentChanged` brings a newer one."""

    kind: AttachmentKind
    name: str
    text: str = field(default="", repr=False)
    picture: str = field(default="", repr=False)  # as a data address. It is never stored.
    picture_allowed_for: str = ""  # the server on another machine that the user has let it go to
    problem: str = ""  # why no model gets it
    is_pending: bool = False  # its text is still to be read from a picture
    is_automatic: bool = False  # it came with the hotkey
    handle: AttachmentHandle = field(default_factory=AttachmentHandle, repr=False)

    @property
    def category(self) -> Category:
        if self.kind in (AttachmentKind.CLIPBOARD, AttachmentKind.FILE):
            return Category.FILES
        return Category.SCREEN

    @property
    def is_usable(self) -> bool:
        return bool(self.text or self.picture) and not self.problem


class AttachmentChanged(Struct, frozen=True):
    """An attachment's text was read, or turned out not to be readable."""

    attachment: Attachment


def shortened(text: str, characters: int) -> str:
    """Cuts the middle out of a text that is too long. An error stands as often at the end as at the start."""
    if len(text) <= characters:
        return text
    half = max(characters - len(GAP), 2) // 2
    return f"{text[:half]}{GAP}{text[-half:]}"


def fitted(attachments: Sequence[Attachment], tokens: int) -> tuple[tuple[Attachment, ...], int]:
    """Returns copies that take at most `tokens`, and the tokens that are left. The short ones stay whole."""
    cut = {}
    usable = [attachment for attachment in attachments if attachment.is_usable]
    usable.sort(key=lambda attachment: len(attachment.text))
    for position, whole in enumerate(usable):
        share = tokens // (len(usable) - position)
        short = _shortened_to(whole, share)
        cost = estimate_tokens(_block(short))
        if cost > share:
            cut[whole.handle] = replace(short, problem="There was no room for it.")
        else:
            cut[whole.handle] = short
            tokens -= cost
    return tuple(cut.get(attachment.handle, attachment) for attachment in attachments), tokens


def _shortened_to(whole: Attachment, tokens: int) -> Attachment:
    """Shortens the attachment's text until it fits, or is too short to cut."""
    short = whole
    while (cost := estimate_tokens(_block(short))) > tokens and len(short.text) > LEAST_CHARACTERS:
        short = replace(whole, text=shortened(whole.text, int(len(short.text) * tokens / cost * CUT_MARGIN)))
    return short


def parts_of(attachments: Sequence[Attachment]) -> list[Part]:
    """Makes a part of a prompt, labelled with its category, of each attachment that is usable."""
    return [_part_of(each) for each in attachments if each.is_usable]


def _part_of(attachment: Attachment) -> Part:
    return Part(
        _block(attachment),
        frozenset({attachment.category}),
        attachment.picture_allowed_for,
        picture=attachment.picture,
        outside_text=inert_within("context", attachment.text),
    )


def _block(attachment: Attachment) -> str:
    about = _DESCRIPTIONS[attachment.kind].format(one_line(attachment.name, LONGEST_NAME))
    if attachment.picture:
        about += ", a picture. The text in it"
    return tagged("context", f"{about}:\n{attachment.text or '(none)'}")
