from argparse import Namespace

from assistant.base.errors import AssistantError
from assistant.cli.headless import with_core
from assistant.cli.models import download
from assistant.core.core import Core
from assistant.core.search import index
from assistant.inference.catalogue import MINILM
from assistant.terminal import output


@with_core
async def search(core: Core, arguments: Namespace) -> None:
    await _prepare(core)
    from_input = arguments.query == ["-"]
    for query in output.input_lines() if from_input else [" ".join(arguments.query)]:
        hits = await core.search.find(query, arguments.limit)
        found = [
            {
                "kind": it.source.kind,
                "text": f"{it.item.title}\n{it.item.text}".strip(),
                "time": it.item.time.isoformat(),
                "id": it.ref_id,
            }
            for it in hits
        ]
        listed = [
            f"{it.item.time:%Y-%m-%d %H:%M}  {it.item.label or it.source.label}: {it.excerpt}" for it in hits
        ]
        if arguments.json or hits or from_input:
            output.result(
                arguments, {"query": query, "hits": found}, "\n".join([f"# {query}"] * from_input + listed)
            )
        else:
            output.note("Nothing fits.")


async def _prepare(core: Core) -> None:
    """Without the model, or before the index has caught up, it still goes by keyword."""
    await core.search.index_words()
    waiting = await core.database.read(lambda db: index.unembedded(db, core.search.model, 1))
    if waiting and not core.search.model_folder:
        try:
            await download(core, MINILM)
        except AssistantError as error:
            output.note(f"Searching by keyword only. {error}")
    if await core.search.is_behind():
        output.note(
            "Some items are found only by keyword so far. `assistant jobs run` indexes their meaning."
        )
