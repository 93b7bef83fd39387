"""A tool is one typed method. Its signature gives its schema and its validation."""

import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from functools import cached_property
from types import SimpleNamespace
from typing import Any, TypeVar

import msgspec

from assistant.base import wordings
from assistant.base.categories import Category
from assistant.base.clock import duration_text
from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.text import count_text
from assistant.base.trend import Trend
from assistant.core.evidence.citation import Citation
from assistant.core.tools.step import Call, Subject

Arguments = dict[str, Any]
Wording = Callable[[Any, Any], str]  # given the method's object, and the arguments as attributes
Preview = Callable[[Any], Awaitable[str]]  # given the method's object
_PASSED_LIMIT = re.compile(
    r"Expected `(?P<type>\w+)`(?P<length> of length)? (?P<side>[<>]=) (?P<limit>-?\d+)"
    r" - at `\$\.(?P<name>\w+).*"
)


# Inside `Annotated`, it marks an argument that only buttons and commands give. No model is told of it.
UNLISTED = msgspec.Meta(extra_json_schema={"unlisted": True})


def offered_with(section: str) -> msgspec.Meta:
    """Inside `Annotated`, it keeps an argument from a model unless the request has a word of that section.

    A small model fills in whatever it is offered, and so would clear a list to take one item off.
    """
    return msgspec.Meta(extra_json_schema={"offered_with": section})


class Policy(StrEnum):
    """Whether a tool runs at once, asks first, or never runs."""

    ALLOW = "allow"
    ASK = "ask"
    BLOCK = "block"


@dataclass(frozen=True)
class Done:
    """What a tool returns: its words for the user, and what the executor must know of its work."""

    text: str
    details: str = ""  # a file's or a program's own words, shown as they are
    undo: Call | None = None  # it is stored even in privacy mode, so it holds ids and no text
    failed: bool = False
    names_erased: bool = False  # its details, or its own words, are of something that it has just erased
    cited: tuple[Citation, ...] = ()  # what was found; the executor lists those that the caller may get
    categories: frozenset[Category] = frozenset()  # of its result, beyond those of its traits
    subject: Subject | None = None
    chart: Trend | None = None
    found_nothing: bool = False  # so the rest of what the user has saved may answer instead


class Ambiguous(Unavailable):
    """A tool raises this rather than guess. Each label has a call, or arguments to add to its own."""

    def __init__(self, question: str, options: Sequence[tuple[str, Call | Arguments]]) -> None:
        super().__init__(numbered(question, [label for label, _ in options]))
        self.options = options


def numbered(question: str, labels: Sequence[str]) -> str:
    """The question above its alternatives, which the user can answer with a number."""
    return "\n".join([question, *(f"{number}. {label}" for number, label in enumerate(labels, 1))])


@dataclass(frozen=True)
class Traits:
    """What the app must know of a tool in order to show it, offer it, and decide whether it may run."""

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
    lists_paths: bool = False  # each line of its details is one, which a click opens
    needs_tray_app: bool = False
    cues: str = ""  # words of a request that suggest offering it to a model
    likes_numbers: bool = False  # a request with several suggests it too
    leads_to: tuple[str, ...] = ()  # the tools that a follow-up may need, beside itself
    in_english: tuple[str, ...] = ()  # the arguments that must be so, whatever language the user speaks
    seconds: float = 15

    @property
    def categories(self) -> frozenset[Category]:
        return frozenset(category for category in (self.gives, self.stores) if category)


@dataclass(frozen=True)
class InWords:
    """An argument in words, which a model is offered in place of those that it would have to work out."""

    name: str
    description: str
    replaces: tuple[str, ...]
    read: Callable[[str], Arguments]  # gives those from the words, or raises `InvalidInput`


class Tool(ABC):
    """Something that the executor can run: a marked method, or a tool of an MCP server."""

    def __init__(self, name: str, description: str, traits: Traits, group: str) -> None:
        self.name = name
        self.description = description
        self.traits = traits
        self.group = group

    @property
    @abstractmethod
    def schema(self) -> dict[str, Any]:
        """The JSON schema of its arguments."""

    def schema_for(self, request: str) -> dict[str, Any]:
        """What a model is told of its arguments, given the user's words in English."""
        return self.schema

    @abstractmethod
    def check(self, args: Arguments) -> Arguments:
        """Returns the arguments in their proper types, or raises `InvalidInput`."""

    @abstractmethod
    def describe(self, args: Arguments) -> tuple[str, str]:
        """Returns the action in plain words, and its exact object. It raises for a call that cannot run."""

    async def text_to_show_first(self) -> str:
        """Returns the text that it would read, where nobody can tell whether that is the user's to share."""
        return ""

    @abstractmethod
    async def run(self, args: Arguments) -> Done:
        """Does the work, with arguments that `check` has passed."""


Method = TypeVar("Method", bound=Callable[..., Awaitable[Done]])


def tool(
    traits: Traits,
    says: Wording | None = None,
    exact: Wording | None = None,
    in_words: Sequence[InWords] = (),
    shows_first: Preview | None = None,
) -> Callable[[Method], Method]:
    """Marks a method for `tools_of`. Its docstring is what a model reads.

    `says` words a call for the user, and `exact` gives the command, address or text that an approval is
    about. `shows_first` is its `Tool.text_to_show_first`.
    """

    def mark(method: Method) -> Method:
        method.__dict__["as_tool"] = traits, says, exact, in_words, shows_first
        return method

    return mark


def tools_of(group: str, *owners: object) -> tuple[Tool, ...]:
    """Makes a tool of each method that is marked with `@tool` in these objects' classes."""
    tools = []
    for owner in owners:
        for name, member in vars(type(owner)).items():
            if hasattr(member, "as_tool"):
                tools.append(_MethodTool(getattr(owner, name), group, *member.as_tool))
    return tuple(tools)


def about(description: str = "", **limits: Any) -> msgspec.Meta:
    """Says, inside `Annotated`, what a model is told of an argument, and what its limits are."""
    return msgspec.Meta(description=description or None, **limits)


class _MethodTool(Tool):
    """A tool whose name, description and arguments are those of a method."""

    def __init__(
        self,
        method: Any,
        group: str,
        traits: Traits,
        says: Wording | None,
        exact: Wording | None,
        in_words: Sequence[InWords],
        shows_first: Preview | None,
    ) -> None:
        description = " ".join((method.__doc__ or "").split())
        super().__init__(method.__name__, description, traits, group)
        self._method = method
        self._says = says
        self._exact = exact
        self._in_words = in_words
        self._shows_first = shows_first

    @cached_property
    def _arguments(self) -> type[msgspec.Struct]:
        fields: list[Any] = []
        for name, parameter in inspect.signature(self._method).parameters.items():
            if parameter.default is parameter.empty:
                fields.append((name, parameter.annotation))
            else:
                fields.append((name, parameter.annotation, parameter.default))
        return msgspec.defstruct("Arguments", fields, forbid_unknown_fields=True)

    @cached_property
    def _listed(self) -> dict[str, dict[str, Any]]:
        """The schema of each argument that is documented."""
        arguments = msgspec.json.schema(self._arguments)["$defs"]["Arguments"]["properties"]
        listed = {name: kind for name, kind in arguments.items() if "unlisted" not in kind}
        return listed | {
            each.name: {"description": each.description, "type": "string"} for each in self._in_words
        }

    @cached_property
    def _required(self) -> set[str]:
        return {field.name for field in msgspec.structs.fields(self._arguments) if field.required}

    @cached_property
    def _replaced(self) -> set[str]:
        return {name for words in self._in_words for name in words.replaces}

    @cached_property
    def schema(self) -> dict[str, Any]:
        arguments = {
            name: {key: value for key, value in kind.items() if key != "offered_with"}
            for name, kind in self._listed.items()
        }
        required = [name for name in arguments if name in self._required - self._replaced]
        return {
            "type": "object",
            "properties": arguments,
            "required": required,
            "additionalProperties": False,
        }

    def schema_for(self, request: str) -> dict[str, Any]:
        """It has no limits or defaults: `check` holds a call to them, and a small model reads slowly."""
        required = self._required | {
            each.name for each in self._in_words if self._required & set(each.replaces)
        }
        names = [
            name
            for name, kind in self._listed.items()
            if name not in self._replaced and _is_offered(kind, request)
        ]
        names.sort(key=lambda name: name not in required)
        return {
            "type": "object",
            "properties": {name: _in_brief(self._listed[name]) for name in names},
            "required": [name for name in names if name in required],
        }

    def check(self, args: Arguments) -> Arguments:
        # Models send null for an argument that they mean to leave out.
        given = {name: value for name, value in args.items() if value is not None}
        for words in self._in_words:
            if said := str(given.pop(words.name, "")).strip():
                given |= words.read(said)
        try:
            return msgspec.structs.asdict(msgspec.convert(given, self._arguments, strict=False))
        except msgspec.ValidationError as cause:
            raise InvalidInput(_refusal(self.traits.title, str(cause))) from cause

    def describe(self, args: Arguments) -> tuple[str, str]:
        owner = self._method.__self__
        given = SimpleNamespace(**args)
        action = self._says(owner, given) if self._says else self.traits.title
        exact = self._exact(owner, given) if self._exact else ""
        return action, exact

    async def text_to_show_first(self) -> str:
        return await self._shows_first(self._method.__self__) if self._shows_first else ""

    async def run(self, args: Arguments) -> Done:
        done: Done = await self._method(**args)
        return done


def _refusal(title: str, cause: str) -> str:
    """A user's own words can pass a limit, so that is put plainly. Any other cause is a model's mistake."""
    passed = _PASSED_LIMIT.fullmatch(cause)
    if passed is None:
        return f"{title} cannot take these arguments: {cause}."
    limit = abs(int(passed["limit"]))
    name = passed["name"].replace("_", " ")
    amount = f"{passed['limit']} as its {name}"
    if passed["length"]:
        amount = f"{count_text(limit, 'character' if passed['type'] == 'str' else 'item')} as its {name}"
    elif limit and name.endswith("seconds"):
        amount = duration_text(limit)
    is_most = passed["side"] == "<=" or passed["limit"].startswith("-")
    return f"“{title}” takes {'at most' if is_most else 'at least'} {amount}."


def _is_offered(argument: dict[str, Any], request: str) -> bool:
    section = argument.get("offered_with")
    return not section or wordings.wording("arguments", section).search(request.lower()) is not None


def _in_brief(argument: dict[str, Any]) -> dict[str, Any]:
    """An argument's type, choices and description. That it may be null goes without saying."""
    whole = argument.get("anyOf", [{}])[0] | argument
    brief = {"type": "string"} | {key: whole[key] for key in ("type", "enum", "description") if key in whole}
    if "items" in whole:
        return brief | {"items": _in_brief(whole["items"])}
    return brief
