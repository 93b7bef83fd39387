from assistant.core.commands.command import Command, Reading

COMMANDS = (
    Command(
        "undo",
        ("undo",),
        lambda text, now: Reading("undo", sure=True),
        (),
        opening=r"^(?:undo(?: that| it| this| (?:the|my) last (?:one|thing|change|command|action))?|take that back)$",
    ),
)
