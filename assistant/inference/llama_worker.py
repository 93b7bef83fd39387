"""The child process that runs llama.cpp's server."""

import xllamacpp

from assistant.base.errors import WorkerError
from assistant.base.parent import Message, Parent
from assistant.inference.threads import thread_count

BATCH_TOKENS = 256  # Stop and progress reports act between batches


def main(parent: Parent) -> None:
    """Loads the model that the parent names, tells it the server's address, and serves until it is killed."""
    params = _parameters(parent.receive())
    try:
        server = xllamacpp.Server(params)
    except Exception as cause:
        raise WorkerError("the file is damaged, of an unknown kind, or too large for the memory") from cause
    parent.send({"address": server.listening_address})
    parent.receive()  # never comes: the process ends when the parent kills it or dies


def _parameters(job: Message) -> xllamacpp.CommonParams:
    params = xllamacpp.CommonParams()
    params.model.path = job["model"]
    params.n_ctx = job["context_tokens"]
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [job["key"]]
    params.offline = True
    params.ui = False
    params.endpoint_slots = False
    params.verbosity = 1  # errors only: nothing of a prompt is printed
    params.n_parallel = 1  # one cache, so a question always finds the context that was sent ahead
    params.cache_ram_mib = 0
    params.n_batch = BATCH_TOKENS
    params.n_ubatch = BATCH_TOKENS
    threads = thread_count()
    params.cpuparams.n_threads = threads
    params.cpuparams_batch.n_threads = threads
    return params
