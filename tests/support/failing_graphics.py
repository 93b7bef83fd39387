"""Runs a child process as on a machine whose graphics driver crashes."""

import os
import sys

import xllamacpp

from assistant.base.parent import run_child
from assistant.inference import llama_worker

_real_server = xllamacpp.Server


def _server(params):
    if params.n_gpu_layers:
        os._exit(134)
    return _real_server(params)


llama_worker.usable_device = lambda: "A card"
xllamacpp.Server = _server
run_child(sys.argv[-1])
