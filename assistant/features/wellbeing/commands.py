from datetime import timedelta

from assistant.core.commands.command import Command, Reading

COMMANDS = (
    Command(
        "show_briefing",
        ("show_briefing",),
        lambda text, now: Reading(
            "show_briefing",
            {"day": f"{now + timedelta(days='tomorrow' in text.lower()):%Y-%m-%d}"},
            sure=True,
        ),
        (),
        opening=r"^(?:(?:(?:show|give)(?: me)? )?(?:my |the |today's |tomorrow's )?(?:morning |daily )?briefing|brief me|show(?: me)? my day)(?: (?:for )?(?:today|tomorrow))?$",
    ),
)
