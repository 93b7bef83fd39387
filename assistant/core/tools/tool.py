"""A tool is one typed method. Its signature gives its schema and its validation."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from functools import cached_property
from types import SimpleNamespace
from typing import Any, TypeVar

import msgspec

from assistant.base.categories import Category
from assistant.base.errors import InvalidInput
from assistant.core.evidence.citation import Citation
from assistant.core.tools.step import Call

Arguments = dict[str, Any]
Wording = Callable[[Any, Any], str]  # given the method's object, and the arguments as attributes


class Policy(StrEnum):
    ALLOW = "allow"
    ASK = "ask"
    BLOCK = "block"


@dataclass(frozen=True)
class Done:
    text: str
    details: str = ""  # a file's or a program's own words, shown as they are
    undo: Call | None = None  # it is stored even in privacy mode, so it holds ids and no text
    failed: bool = False
    names_erased: bool = False  # its details, or its own words, are of something that it has just erased
    cited: tuple[Citation, ...] = ()  # what was found; the executor lists those that the caller may get
    categories: frozenset[Category] = frozenset()  # of its result, beyond those of its traits


@dataclass(frozen=True)
class Traits:
    title: str
    icon: str
    _: KW_ONLY
    default: Policy = Policy.ALLOW
    changes: bool = False  # or sends
    outside_text: bool = False  # its result may hold words that the user did not write
    gives: Category | None = None  # the kind of data that it is there to show
    stores: Category | None = None  # the kind that it keeps or changes; its words and result are of that kind
    always_asks: bool = False
    own_words_only: bool = False  # no approval lets outside text reach it
    internal: bool = False  # for buttons and the user's own commands: no model sees it, no setting governs it
    result_expires: bool = False  # its stored result goes when the data that it `gives` would
    needs_tray_app: bool = False
    needs_clock: bool = False  # a model must know the time to call it
    cues: str = ""  # words of a request that suggest offering it to a model
    seconds: float = 15

    @property
    def categories(self) -> frozenset[Category]:
        return frozenset(filter(None, (self.gives, self.stores)))


class Tool(ABC):
    def __init__(self, name: str, description: str, traits: Traits, group: str) -> None:
        self.name, self.description, self.traits, self.group = name, description, traits, group

    @property
    @abstractmethod
    def schema(self) -> dict[str, Any]: ...

    @abstractmethod
    def check(self, args: Arguments) -> Arguments:
        """The arguments in their proper types. Raises InvalidInput."""

    @abstractmethod
    def describe(self, args: Arguments) -> tuple[str, str]:
        """The action in plain words, and its exact object. Raises for a call that could never run."""

    @abstractmethod
    async def run(self, args: Arguments) -> Done: ...


Method = TypeVar("Method", bound=Callable[..., Awaitable[Done]])


def tool(
    traits: Traits, says: Wording | None = None, exact: Wording | None = None
) -> Callable[[Method], Method]:
    """Marks a method for `tools_of`. Its docstring is what a model reads."""

    def mark(method: Method) -> Method:
        method.__dict__["as_tool"] = traits, says, exact
        return method

    return mark


def tools_of(group: str, *owners: object) -> tuple[Tool, ...]:
    return tuple(
        _MethodTool(getattr(owner, name), group, *member.as_tool)
        for owner in owners
        for name, member in vars(type(owner)).items()
        if hasattr(member, "as_tool")
    )


def about(description: str = "", **limits: Any) -> msgspec.Meta:
    """For `Annotated`: what a model is told of an argument, and its limits."""
    return msgspec.Meta(description=description or None, **limits)


class _MethodTool(Tool):
    def __init__(
        self, method: Any, group: str, traits: Traits, says: Wording | None, exact: Wording | None
    ) -> None:
        super().__init__(method.__name__, " ".join((method.__doc__ or "").split()), traits, group)
        self._method, self._says, self._exact = method, says, exact

    @cached_property
    def _arguments(self) -> type[msgspec.Struct]:
        fields = [
            (name, each.annotation) if each.default is each.empty else (name, each.annotation, each.default)
            for name, each in inspect.signature(self._method).parameters.items()
        ]
        return msgspec.defstruct("Arguments", fields, forbid_unknown_fields=True)

    @cached_property
    def schema(self) -> dict[str, Any]:
        schema: dict[str, Any] = msgspec.json.schema(self._arguments)["$defs"]["Arguments"]
        del schema["title"]
        return schema

    def check(self, args: Arguments) -> Arguments:
        given = {
            name: value for name, value in args.items() if value is not None
        }  # models send null for "none"
        try:
            return msgspec.structs.asdict(msgspec.convert(given, self._arguments, strict=False))
        except msgspec.ValidationError as cause:
            raise InvalidInput(f"{self.traits.title} cannot take these arguments: {cause}.") from cause

    def describe(self, args: Arguments) -> tuple[str, str]:
        given = self._method.__self__, SimpleNamespace(**args)
        return self._says(*given) if self._says else self.traits.title, self._exact(
            *given
        ) if self._exact else ""

    async def run(self, args: Arguments) -> Done:
        done: Done = await self._method(**args)
        return done
