"""What only the process that holds the database can do. A command hands these to the tray app, if it runs."""

from datetime import datetime
from pathlib import Path
from typing import Any

from assistant.core.data.keeper import DataKeeper


async def do_data_task(keeper: DataKeeper, task: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Does the task of that name. Its arguments and its result are JSON, for the local socket."""
    if task == "restore":
        aside = await keeper.restore(Path(arguments["file"]), arguments["key"])
        return {"set_aside": str(aside) if aside else None}
    if task == "forget":
        since = datetime.fromisoformat(arguments["since"]) if arguments["since"] else None
        await keeper.forget(since, saves_too=arguments["saves_too"])
    elif task == "encryption" and arguments["key"]:
        await keeper.encrypt(arguments["key"])
    elif task == "encryption":
        await keeper.decrypt()
    return {}
