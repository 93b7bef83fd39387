"""One path as an import of its own, as the command and the window run it."""


async def import_path(core, path, importers=(), **options):
    async with core.imports.running(**options) as run:
        return await run.take(path, importers or core.imports.importers)


async def add_source(library, path):
    return await import_path(library._core, path, [library.importer(is_chosen=True)])
