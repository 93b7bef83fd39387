"""Returning freed memory to the system."""

import ctypes
import sys


def give_back_free_memory() -> None:
    """Asks glibc to let go of what was freed in the middle of its heap, which it would otherwise keep."""
    if sys.platform == "linux":
        trim = getattr(ctypes.CDLL(None), "malloc_trim", None)  # other C libraries lack it
        if trim:
            trim(0)
