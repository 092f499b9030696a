"""A line of progress, for a person who is waiting at a terminal."""

import shutil
import sys
from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from rulescore.analysis.odds.budget import Job, finish

T = TypeVar("T")

_SECONDS_APART = 0.2


def with_progress(job: Job[T], doing: Callable[[], str]) -> T:
    """The line is on standard error, and is wiped however the job ends."""
    if not sys.stderr.isatty():
        return finish(job)
    due, width = monotonic() + _SECONDS_APART, 0
    try:
        while True:
            next(job)
            if monotonic() >= due:
                line = doing()[: shutil.get_terminal_size().columns - 3]
                width, due = max(width, len(line)), monotonic() + _SECONDS_APART
                print(f"\r{line:{width}}", end="", file=sys.stderr, flush=True)
    except StopIteration as done:
        result: T = done.value
        return result
    finally:
        if width:
            # Two more, for the ^C that a terminal echoes.
            print(f"\r{'':{width + 2}}\r", end="", file=sys.stderr, flush=True)
