"""The command `style`."""

from argparse import Namespace

from assistant.base.errors import InvalidInput
from assistant.core.extension.terminal import Commands
from assistant.features.writing.cli.actions import MAX_INPUT_BYTES
from assistant.features.writing.portrait import Trait
from assistant.features.writing.portraits import Portraits
from assistant.features.writing.suggesting import NO_STYLE
from assistant.terminal import output


class StyleCommands:
    """Shows and teaches the portrait of how the user writes, and compares a text with it."""

    def __init__(self, portraits: Portraits) -> None:
        self._portraits = portraits

    def declare(self, commands: Commands) -> None:
        style = commands.add_family("style", self.show, "the portrait of how you write")
        style.add("show", self.show, "print its dimensions")
        style.add("learn", self.learn, "add a sample of your writing, from standard input")
        style.add("compare", self.compare, "say how near a text is, from standard input")
        by_hand = style.add("set", self.set_by_hand, "set a dimension by hand")
        by_hand.add_argument("dimension", metavar="DIMENSION", type=str.lower)
        by_hand.add_argument("value", metavar="VALUE", type=float, nargs="?", help="default: as measured")

    async def show(self, arguments: Namespace) -> None:
        portrait = await self._portraits.current()
        output.table(arguments, [_row(trait) for trait in portrait.traits])
        if not portrait.values:
            output.note("Teach it with `assistant style learn`, or `assistant sources weigh ID own`.")

    async def learn(self, arguments: Namespace) -> None:
        await self._portraits.add_sample(output.read_input(MAX_INPUT_BYTES))
        await self.show(arguments)

    async def set_by_hand(self, arguments: Namespace) -> None:
        await self._portraits.set_by_hand(arguments.dimension, arguments.value)
        await self.show(arguments)

    async def compare(self, arguments: Namespace) -> None:
        portrait = await self._portraits.current()
        nearness = portrait.nearness(output.read_input(MAX_INPUT_BYTES))
        if nearness is None:
            raise InvalidInput("That is too short to tell." if portrait.values else NO_STYLE)
        output.result(arguments, {"nearness": nearness.share, "hint": nearness.hint}, str(nearness))


def _row(trait: Trait) -> tuple[dict[str, object], tuple[str, ...]]:
    record: dict[str, object] = {
        "dimension": trait.dimension.key,
        "value": trait.value,
        "measured": trait.measured,
        "by_edits": trait.shift,
        "by_hand": trait.by_hand,
        "exemplar": trait.exemplar,
    }
    return record, (trait.dimension.key, trait.in_words, trait.exemplar)
