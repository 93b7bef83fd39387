"""What only the process that holds the database can do. A command hands these to the tray app, if it runs."""

from datetime import datetime
from pathlib import Path
from typing import Any

from assistant.core.core import Core


async def do_data_task(core: Core, task: str, arguments: dict[str, Any]) -> dict[str, Any]:
    if task == "restore":
        aside = await core.data.restore(Path(arguments["file"]), arguments["key"])
        return {"set_aside": aside and str(aside)}
    if task == "forget":
        since = arguments["since"] and datetime.fromisoformat(arguments["since"])
        await core.data.forget(since, saves_too=arguments["saves_too"])
    elif task == "encryption":
        await (core.data.encrypt(arguments["key"]) if arguments["key"] else core.data.decrypt())
    return {}
