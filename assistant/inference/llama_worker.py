"""The child process that runs llama.cpp's server."""

import xllamacpp

from assistant.base.errors import WorkerError
from assistant.base.parent import Message, Parent
from assistant.inference.graphics import usable_device
from assistant.inference.threads import FEWEST_THREADS, thread_count

# Stop, and a question that interrupts a job, act between batches. These take under a second each.
BATCH_TOKENS_A_THREAD = 8
GRAPHICS_BATCH_TOKENS = 512
CACHE_MEBIBYTES = 512
TOKENS_LOOKED_UP = 3
TOKENS_DRAFTED = 7


def main(parent: Parent) -> None:
    """Loads the model that the parent names, tells it the server's address, and serves until it is killed."""
    job = parent.receive()
    device = usable_device() if job["may_use_graphics"] else ""
    parent.send({"device": device})
    params = _parameters(job)
    if device:
        params.n_batch = GRAPHICS_BATCH_TOKENS  # llama.cpp itself finds how many layers fit on the device
    else:
        _keep_to_the_processor(params)
    params.n_ubatch = params.n_batch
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
    params.cache_ram_mib = CACHE_MEBIBYTES  # it keeps a chat's state while a job has the model
    # A rewrite mostly repeats its text. What followed the last few tokens there is checked in one batch.
    params.speculative.types = [xllamacpp.common_speculative_type.COMMON_SPECULATIVE_TYPE_NGRAM_SIMPLE]
    params.speculative.ngram_simple.size_n = TOKENS_LOOKED_UP
    params.speculative.ngram_simple.size_m = TOKENS_DRAFTED
    threads = thread_count()
    params.cpuparams.n_threads = threads
    params.cpuparams_batch.n_threads = threads
    return params


def _keep_to_the_processor(params: xllamacpp.CommonParams) -> None:
    params.n_gpu_layers = 0
    params.no_op_offload = True
    params.n_batch = max(thread_count(), FEWEST_THREADS) * BATCH_TOKENS_A_THREAD
    # The weights are repacked for the processor. A mapped file would stay in memory beside that copy.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
