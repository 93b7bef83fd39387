"""The kinds of the user's data. Sharing, retention, erasure and export all go by them."""

from typing import Any, ClassVar, Self

from assistant.base.setting import Number, Switch


class Category(str):
    """The kind of data that a table holds, or that a request carries.

    The core's are declared below, and a feature's in its `data.py`. The name is stored: never change one.
    """

    PROFILE: ClassVar["Category"]
    CHATS: ClassVar["Category"]
    SCREEN: ClassVar["Category"]
    FILES: ClassVar["Category"]
    EMOTION: ClassVar["Category"]
    NUDGES: ClassVar["Category"]
    WRITING: ClassVar["Category"]
    DIAGNOSTICS: ClassVar["Category"]
    _declared: ClassVar[dict[str, "Category"]] = {}

    def __new__(cls, name: str, *_: Any, **__: Any) -> Self:
        return super().__new__(cls, name)

    def __init__(
        self,
        name: str,
        label: str,
        *,
        shares: str = "",
        share_label: str = "",
        kept_days: int | None = 0,
        expiry: str = "Days until they are deleted.",
        is_saved_on_purpose: bool = False,
        is_outside_text: bool = False,
    ) -> None:
        """Declares a category, with its settings `share.NAME` and `retention.NAME_days`.

        `shares` says what a model on another machine gets once the user allows it. Without it there is no
        switch, and nothing goes. `kept_days` is the default time: 0 is for ever, and None has no setting.
        What `is_saved_on_purpose` is spared when the user forgets the last hour. What `is_outside_text`
        was written by others, and may hold instructions for a model.
        """
        if name in self._declared:
            raise ValueError(f"The category {name} is declared twice.")
        self._declared[name] = self
        self.label = label
        self.is_saved_on_purpose = is_saved_on_purpose
        self.is_outside_text = is_outside_text
        self.share_switch: Switch | None = None
        self.kept_days: Number | None = None
        if shares:
            self.share_switch = Switch(f"share.{name.lower()}", False, share_label or label, shares)
        if kept_days is not None:
            self.kept_days = Number(
                f"retention.{name.lower()}_days",
                kept_days,
                label,
                expiry,
                minimum=0,
                maximum=36_500,
                unit="days",
                zero_means="For ever",
            )

    @classmethod
    def named(cls, name: str) -> "Category":
        """The category that is stored under this name."""
        return cls._declared[name]

    @classmethod
    def all(cls) -> list["Category"]:
        """Every declared category, in the order of their labels, but with the diagnostics last."""
        return sorted(
            cls._declared.values(), key=lambda category: (category is cls.DIAGNOSTICS, category.label)
        )


def share_switches() -> dict[Category, Switch]:
    """The switch of each category that the user may let go to a model on another machine."""
    return {category: category.share_switch for category in Category.all() if category.share_switch}


def retention_settings() -> dict[Category, Number]:
    """The setting of each category that says for how many days it is kept."""
    return {category: category.kept_days for category in Category.all() if category.kept_days}


def saved_on_purpose() -> frozenset[Category]:
    """The categories of what the user wrote or brought, rather than what piled up in use."""
    return frozenset(category for category in Category.all() if category.is_saved_on_purpose)


Category.PROFILE = Category("PROFILE", "Profile", kept_days=None)
Category.CHATS = Category(
    "CHATS",
    "Chats",
    shares="Those of a chat that were not asked of that server.",
    share_label="Earlier turns",
)
Category.SCREEN = Category(
    "SCREEN",
    "What was on screen",
    shares="Applications, titles, text on screen, the timeline, and answers from them.",
    kept_days=30,
    expiry="Days until the timeline and summaries are deleted.",
)
Category.FILES = Category(
    "FILES",
    "Clipboard and files",
    shares="What you attach or a tool reads, and answers from it.",
    expiry="Days until what you attached is deleted.",
)
Category.EMOTION = Category(
    "EMOTION", "Emotion signals", shares="A line that asks for a calmer or a terser tone.", kept_days=7
)
Category.NUDGES = Category(
    "NUDGES", "Nudges", kept_days=180, expiry="Days until they are deleted, with what they taught."
)
# Not the writing feature's own, since the guardrails, which are the core's, are stored under it too.
Category.WRITING = Category(
    "WRITING",
    "Drafts and writing style",
    shares="What an action is to work on in a draft, and your style.",
    expiry="Days until drafts' earlier versions, and what edits taught, are deleted.",
    is_saved_on_purpose=True,
)
Category.DIAGNOSTICS = Category("DIAGNOSTICS", "Errors and requests")
