"""The widgets' entry point: a request in JSON goes in, and HTML comes out."""

from collections.abc import Generator, Iterator
from pkgutil import resolve_name
from time import monotonic
from typing import Protocol

import msgspec

from rulescore.model.errors import InputError
from rulescore.model.limits import MAX_BYTES
from rulescore.model.names import pick
from rulescore.model.reader import TOO_DEEP
from rulescore.model.schema import convert
from rulescore.systems import registry

# Each is imported when it is first asked for, so that a page can roll before the rest has come.
_KINDS = {
    "round": "round:RoundRequest",
    "compare": "compare:CompareRequest",
    "take-out": "compare:TakeOutRequest",
    "odds": "odds:OddsRequest",
    "edit": "editor:EditRequest",
    "form": "editor:FormRequest",
    "tracker": "tracker:TrackerRequest",
    "file": "tracker:FileRequest",
    "sides": "tracker:SidesRequest",
    "cite": "cite:CiteRequest",
    "link": "link:LinkRequest",
    "workshop": "workshop:WorkshopRequest",
    "consequences": "workshop:ConsequencesRequest",
    "card": "card:CardRequest",
}


class _Kind(msgspec.Struct):
    kind: str


class _Answerable(Protocol):
    def reply(self) -> object: ...


_SLICE_SECONDS = 0.1
_JOBS_KEPT = 4
_BROKEN = "the fight holds a broken character or number. Type it again."
_LONGEST_REQUEST = 4 * MAX_BYTES
"""Room for one fight, and for another being opened as a file in base 64."""

_unfinished: dict[str, Generator[object, None, object]] = {}


def handle(request_json: str) -> str:
    """Long work replies with its progress, and goes on when the same request is sent again."""
    reply: object
    try:
        reply = _unfinished.pop(request_json, None) or _read(request_json).reply()
        if isinstance(reply, Generator):
            reply = _work_a_while(request_json, reply)
    except InputError as error:
        reply = {"error": str(error)}
    try:
        return msgspec.json.encode(reply).decode()
    except UnicodeEncodeError:
        # A JSON file can spell half of a character, and its data is sent back as it was read.
        return msgspec.json.encode({"error": _BROKEN}).decode()


def warm_up() -> Iterator[None]:
    """Imports all that later requests will need, a little at each step."""
    for system in registry.IDS:
        registry.system(system)
        yield
    for home in _KINDS.values():
        resolve_name(f"{__name__}.{home}")
        yield
    registry.vocabulary()


def _read(request_json: str) -> _Answerable:
    if len(request_json) > _LONGEST_REQUEST:
        raise InputError("", f"the fight is larger than the limit of {MAX_BYTES // 1024} KB.")
    try:
        data = msgspec.json.decode(request_json)
    except RecursionError:
        raise InputError("", TOO_DEEP) from None
    except (msgspec.DecodeError, UnicodeEncodeError):
        raise InputError("", _BROKEN) from None
    home = pick(convert(data, _Kind, "").kind, _KINDS, "request", "kind")
    request: _Answerable = convert(data, resolve_name(f"{__name__}.{home}"), "")
    return request


def _work_a_while(key: str, job: Generator[object, None, object]) -> object:
    until = monotonic() + _SLICE_SECONDS
    try:
        progress = next(job)
        while monotonic() < until:
            progress = next(job)
    except StopIteration as done:
        return done.value
    # A cancelled job is simply never asked for again.
    while len(_unfinished) >= _JOBS_KEPT:
        del _unfinished[next(iter(_unfinished))]
    _unfinished[key] = job
    return progress
