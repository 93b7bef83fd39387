"""How many threads a model runs on."""

import psutil

FEWEST_THREADS = 2
MOST_THREADS = 8


def thread_count() -> int:
    """Counts the physical cores that this process may use, within limits.

    A model's threads spin while they wait for each other, so more of them than cores is slow.
    """
    physical_cores = psutil.cpu_count(logical=False) or FEWEST_THREADS
    return min(max(physical_cores, FEWEST_THREADS), _allowed_processors(), MOST_THREADS)


def _allowed_processors() -> int:
    process = psutil.Process()
    if hasattr(process, "cpu_affinity"):  # macOS has none
        return len(process.cpu_affinity())
    return psutil.cpu_count() or 1
