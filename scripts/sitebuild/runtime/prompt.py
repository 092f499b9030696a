"""Runs a reader's code as Python's prompt would. example-worker.js imports this in Pyodide."""

import ast
import io
import linecache
import sys
from contextlib import redirect_stdout
from traceback import TracebackException
from types import ModuleType


def run(code: str, *earlier: str) -> bool:
    """Whether it ran to its end. `earlier` are a notebook's cells above it, which print nothing."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    cells = {f"<cell {number}>": each for number, each in enumerate(earlier, 1)}
    own = "<this cell>" if earlier else "<example>"
    out = sys.stdout
    try:
        with redirect_stdout(io.StringIO()):
            for name, source in cells.items():
                _execute(source, name, main)
        _execute(code, own, main)
    except BaseException as error:
        if isinstance(error, SystemExit) and not error.code:
            return True
        out.write(_traceback(error, {own, *cells}))
        return False
    finally:
        out.flush()
    return True


def _execute(source: str, name: str, main: ModuleType) -> None:
    # So that a traceback can quote its lines.
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    statements = ast.Interactive(ast.parse(source, name).body)
    exec(compile(statements, name, "single"), vars(main))


def _traceback(error: BaseException, readers: set[str]) -> str:
    whole = TracebackException.from_exception(error)
    untrimmed = [whole]
    for each in untrimmed:
        each.stack[:] = [frame for frame in each.stack if frame.filename in readers]
        for frame in each.stack:
            frame.colno = None  # Its row of carets would point at nothing once the line wraps.
        untrimmed += filter(None, (each.__cause__, each.__context__, *(each.exceptions or ())))
    return "".join(whole.format())
