"""The child's side of `Worker`."""

import pkgutil

from assistant.base.errors import AssistantError, InvalidInput
from assistant.base.parent import Parent, without_text


def main(parent: Parent) -> None:
    """Calls each function that the parent names, and sends back its result or its error."""
    while True:
        request = parent.receive()
        try:
            function = pkgutil.resolve_name(request["function"])
            parent.send({"result": function(**request["arguments"])})
        except AssistantError as error:
            parent.send({"error": str(error), "invalid": isinstance(error, InvalidInput)})
        except Exception as error:
            parent.send({"error": f"Something went wrong ({without_text(error)}).", "invalid": False})
