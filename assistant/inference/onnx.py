"""The only import of onnxruntime. Left alone, it makes a device id and reports to Microsoft."""

import os
from pathlib import Path
from typing import Any


def runtime() -> Any:
    """Call it before importing a library that imports onnxruntime."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read during the import
    import onnxruntime  # noqa: TID251

    onnxruntime.disable_telemetry_events()  # for the Windows builds that ignore the variable
    return onnxruntime


def open_session(model: Path, threads: int = 1) -> Any:
    onnxruntime = runtime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads, 3
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
