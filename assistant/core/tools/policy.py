"""Decides whether a call of a tool runs, asks first, or is blocked."""

from msgspec import Struct

from assistant.base.categories import Category
from assistant.base.setting import Choice
from assistant.core.tools.tool import Policy, Tool, Traits

AFTER_OUTSIDE_TEXT = "This chat holds text from outside, which may be steering the model."
FROM_WEAK_MODEL = "The starter model is often wrong."
NOT_OWN_WORDS = "Text from outside is involved, so this was not done. Type or say it yourself."
OF_UNKNOWN_OWNER = "This desktop does not say where this text is from, so you see it first."
ALWAYS_ASKS = "This always asks first."


class Caller(Struct, frozen=True):
    """Who makes a call, and what may have had a say in it."""

    session_id: int
    private: bool = False
    by_model: bool = False
    clicked: bool = False  # a button that says what it does is its own approval
    after_outside_text: bool = False
    weak_model: bool = False
    remote_model: bool = False
    withheld: frozenset[Category] = frozenset()  # what that model's server may not get unasked


class Verdict(Struct, frozen=True):
    """What is to happen with one call."""

    policy: Policy
    why: str = ""  # given where the tool's setting is not the reason; "Always" would then not help


def policy_setting(tool: Tool) -> Choice:
    """Makes the setting in which the user allows or blocks a tool, or has it ask."""
    choices = (Policy.ASK, Policy.BLOCK) if tool.traits.always_asks else tuple(Policy)
    return Choice(
        f"tools.{tool.name.lower()}",
        tool.traits.default.value,
        tool.traits.title,
        "",
        options={choice.value: choice.capitalize() for choice in choices},
    )


def judge(traits: Traits, setting: Policy, caller: Caller) -> Verdict:
    """Decides on a call, from what the tool does, the user's setting for it, and who makes the call."""
    if setting is Policy.BLOCK:
        return Verdict(Policy.BLOCK)
    if traits.own_words_only and caller.after_outside_text:
        return Verdict(Policy.BLOCK, NOT_OWN_WORDS)
    if traits.gives and traits.gives in caller.withheld:
        return Verdict(
            Policy.ASK,
            f"The result goes to the model's server, which you have not allowed for “{traits.gives.label}”.",
        )
    if traits.always_asks:
        return Verdict(Policy.ASK, ALWAYS_ASKS)
    if not caller.by_model:
        return Verdict(Policy.ALLOW if caller.clicked else setting)
    # What a model on another machine reads is sent to that machine.
    changes_or_sends = traits.changes or (traits.outside_text and caller.remote_model)
    if changes_or_sends and caller.after_outside_text:
        return Verdict(Policy.ASK, AFTER_OUTSIDE_TEXT)
    if traits.changes and caller.weak_model:
        return Verdict(Policy.ASK, FROM_WEAK_MODEL)
    return Verdict(setting)
