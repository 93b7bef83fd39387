"""Adds the calculator, the conversion of units and the world clock to the app."""

from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.tools.tool import tools_of
from assistant.features.calculator.rows import answer_sources
from assistant.features.calculator.tools import CalculatorTools


def feature(core: Core) -> Feature:
    return Feature(
        tools=tools_of("Calculator and clock", CalculatorTools(core.worker)),
        rows=answer_sources(core.executor),
        commands="assistant.features.calculator.commands",
    )
