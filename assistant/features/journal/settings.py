"""The journal's settings."""

from assistant.base.setting import Section, Switch

USE_MODEL = Switch(
    "journal.use_model",
    True,
    "Let the model write the journal's reviews",
    "Without it, they quote your own words. The starter model is never used for it.",
    section=Section.MODEL,
)
