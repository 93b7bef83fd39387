"""The instant command that shows a day's briefing."""

from datetime import datetime, timedelta

from assistant.core.commands.command import Command, Reading


def _read(text: str, now: datetime) -> Reading:
    day = now + timedelta(days=1) if "tomorrow" in text.lower() else now
    return Reading("show_briefing", {"day": f"{day:%Y-%m-%d}"}, sure=True)


COMMANDS = (
    Command(
        "show_briefing",
        ("show_briefing",),
        _read,
        (),
        opening=r"^(?:(?:(?:show|give)(?: me)? )?(?:my |the |today's |tomorrow's )?(?:morning |daily )?briefing|brief me|show(?: me)? my day)(?: (?:for )?(?:today|tomorrow))?$",
    ),
)
