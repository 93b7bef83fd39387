"""The tools for arithmetic, units and the time."""

from typing import Annotated, Any, Literal

from assistant.core.tools.step import Subject
from assistant.core.tools.times_in_words import day_or_moment_in
from assistant.core.tools.tool import UNLISTED, Arguments, Done, InWords, Traits, about, tool
from assistant.inference.worker import Worker

UnitName = Annotated[str, about(max_length=100)]
_CALCULATE = "assistant.features.calculator.arithmetic:calculate"
_CONVERT = "assistant.features.calculator.units:convert"
_TELL_TIME = "assistant.features.calculator.world_clock:tell"


def _moment_in(words: str) -> Arguments:
    return {} if words.lower() == "now" else {"at": day_or_moment_in(words).isoformat()}


_WHEN = InWords("when", "Only if not now. In English words, such as: Easter, 3 May", ("at",), _moment_in)


def _says_calculate(_: object, given: Any) -> str:
    base = f" in {given.base}" if given.base else ""
    return f"Calculate · {given.expression}{base}"


def _says_convert(_: object, given: Any) -> str:
    units = f"{given.from_unit} to {given.to_unit}".replace("_", " ")
    return f"Convert · {given.value:.8g} {units}"


def _says_time(_: object, given: Any) -> str:
    if given.show == "days":
        return "Count the days"
    return f"The {given.show} in {given.place}" if given.place else f"The {given.show}"


class CalculatorTools:
    """Hands each question to the worker process, where the libraries for it cost the app no memory."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    @tool(
        Traits(
            "Calculate",
            "calculator",
            cues="calculate compute multiply divide percent sqrt total sum average",
            likes_numbers=True,
        ),
        _says_calculate,
    )
    async def calculate(
        self,
        expression: Annotated[str, about("Such as: (12 + 3.5) * 4 / 3", max_length=1000)],
        currency: Annotated[str, about(max_length=1), UNLISTED] = "",
        base: Annotated[Literal["", "hex", "binary", "octal"], UNLISTED] = "",
    ) -> Done:
        """Work out an arithmetic expression exactly: sums, products, powers, roots and percentages."""
        said = await self._worker.call(_CALCULATE, expression=expression, currency=currency, base=base)
        return Done(said, subject=Subject("sum"))

    @tool(
        Traits(
            "Convert units",
            "ruler",
            cues="convert conversion mile kilometre kilometer inch feet pound kilo ounce gallon fahrenheit",
        ),
        _says_convert,
    )
    async def convert_units(
        self, value: Annotated[float, about(ge=-1e100, le=1e100)], from_unit: UnitName, to_unit: UnitName
    ) -> Done:
        """Convert a measurement to another unit: length, weight, volume, temperature, speed or data size."""
        return Done(await self._worker.call(_CONVERT, value=value, source=from_unit, target=to_unit))

    @tool(Traits("Tell the time or date", "clock", cues="timezone until"), _says_time, in_words=[_WHEN])
    async def tell_time(
        self,
        place: Annotated[str, about("A city, country or time zone; empty for here", max_length=100)] = "",
        at: Annotated[str, about("A date or time in ISO 8601; empty for now", max_length=40)] = "",
        show: Literal["time", "date", "days"] = "time",
    ) -> Done:
        """Tell the time or date, here or in another city, or the weekday of a day and how far off it is."""
        return Done(await self._worker.call(_TELL_TIME, place=place, at=at, show=show))
