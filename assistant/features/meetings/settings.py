"""The meetings' one setting, and what the user is told before the first."""

from assistant.base.setting import Section, Switch

OFFER = Switch(
    "meetings.offer",
    False,
    "Offer to take notes when a call begins",
    "It goes by the title of the window in front. Nothing is heard unless you say yes.",
    section=Section.GENERAL,
)
OTHERS_MAY_HAVE_TO_AGREE = (
    "Assistant writes down your microphone and all that this computer plays. No sound is stored, or leaves "
    "this machine. The others are not told, and in many places they must agree first: ask them."
)
