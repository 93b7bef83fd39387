"""The journal's settings."""

from assistant.base.setting import Section, Switch

USE_MODEL = Switch(
    "journal.use_model",
    True,
    "Let the model read new journal entries",
    "It finds more than the built-in rules do. The starter model is never used for it.",
    section=Section.MODEL,
)
