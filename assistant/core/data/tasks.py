"""What only the process that holds the database can do. A command hands these to the tray app, if it runs."""

from datetime import datetime
from pathlib import Path
from typing import Any

from assistant.core.data.keeper import DataKeeper


async def do_data_task(keeper: DataKeeper, task: str, arguments: dict[str, Any]) -> dict[str, Any]:
    if task == "restore":
        aside = await keeper.restore(Path(arguments["file"]), arguments["key"])
        return {"set_aside": aside and str(aside)}
    if task == "forget":
        since = arguments["since"] and datetime.fromisoformat(arguments["since"])
        await keeper.forget(since, saves_too=arguments["saves_too"])
    elif task == "encryption":
        await (keeper.encrypt(arguments["key"]) if arguments["key"] else keeper.decrypt())
    return {}
