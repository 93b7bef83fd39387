from typing import Annotated, Literal

from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.tools.tool import Done, Traits, about, tool, tools_of
from assistant.inference.worker import Worker

Name = Annotated[str, about(max_length=100)]
_HERE = "assistant.features.calculator"


class Calculator:
    """The work is done in the worker, where its libraries cost the app no memory."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    @tool(
        Traits("Calculate", "calculator", cues="calculate compute multiply divide percent sqrt"),
        lambda _, given: f"Calculate · {given.expression}",
    )
    async def calculate(
        self, expression: Annotated[str, about("Such as (2 + 3) * sqrt(16) ^ 2", max_length=1000)]
    ) -> Done:
        """Work out an arithmetic expression exactly: sums, products, powers, roots and percentages."""
        return Done(await self._worker.call(f"{_HERE}.arithmetic:calculate", expression=expression))

    @tool(
        Traits("Convert units", "ruler", cues="convert conversion"),
        lambda _, given: f"Convert · {given.value:.8g} {given.from_unit} to {given.to_unit}".replace(
            "_", " "
        ),
    )
    async def convert_units(
        self, value: Annotated[float, about(ge=-1e100, le=1e100)], from_unit: Name, to_unit: Name
    ) -> Done:
        """Convert a measurement to another unit: length, weight, volume, temperature, speed or data size."""
        return Done(
            await self._worker.call(f"{_HERE}.units:convert", value=value, source=from_unit, target=to_unit)
        )

    @tool(
        Traits("Tell the time or date", "clock", cues="timezone"),
        lambda _, given: f"The {given.show}{f' in {given.place}' if given.place else ''}",
    )
    async def tell_time(
        self,
        place: Annotated[str, about("A city, country or time zone; empty for here", max_length=100)] = "",
        at: Annotated[str, about("A date or time in ISO 8601; empty for now", max_length=40)] = "",
        show: Literal["time", "date"] = "time",
    ) -> Done:
        """Tell the current time or date, here or in another city, or which weekday a date is."""
        return Done(await self._worker.call(f"{_HERE}.world_clock:tell", place=place, at=at, show=show))


def feature(core: Core) -> Feature:
    return Feature(
        tools=tools_of("Calculator and clock", Calculator(core.worker)), commands=f"{_HERE}.commands"
    )
