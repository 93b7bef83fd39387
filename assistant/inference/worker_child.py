"""The child's side of `Worker`."""

import pkgutil
import traceback
from pathlib import Path

from assistant.base.errors import AssistantError, InvalidInput
from assistant.base.parent import Parent


def main(parent: Parent) -> None:
    while True:
        request = parent.receive()
        try:
            parent.send({"result": pkgutil.resolve_name(request["function"])(**request["arguments"])})
        except AssistantError as error:
            parent.send({"error": str(error), "invalid": isinstance(error, InvalidInput)})
        except Exception as error:  # its own text could quote the user
            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}"
            parent.send({"error": f"Something went wrong ({where}).", "invalid": False})
