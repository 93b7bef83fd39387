"""One path as an import of its own, as the command and the window run it."""

from assistant.features.library.service import Library


async def import_path(core, path, importers=(), **options):
    async with core.imports.running(**options) as run:
        return await run.take(path, importers or core.imports.importers)


async def add_source(core, path):
    return await import_path(core, path, [core.service(Library).importer(is_chosen=True)])
