"""The switches of the timeline."""

from assistant.base.setting import Section, Switch
from assistant.base.values import Ability

ENABLED = Switch(
    "timeline.enabled",
    False,
    "Keep a timeline",
    "Which application was in front, and when. It shows on the Today page.",
    section=Section.SENSES,
    needs=Ability.WINDOWS,
)
TITLES = Switch(
    "timeline.titles",
    True,
    "With window titles",
    "So that it can tell you what you worked on, and not only where.",
    section=Section.SENSES,
    shown_when=(ENABLED, (True,)),
)
