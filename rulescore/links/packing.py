"""A link's contents as letters and digits, which no forum breaks or takes for markup."""

import base64
import re
import zlib
from functools import cache
from pkgutil import get_data

from rulescore.model.errors import InputError
from rulescore.model.limits import MAX_BYTES

VERSION = 2

DAMAGED = "This link is damaged: some of it has been changed. Ask its author for it again."
_CUT_OFF = "This link is cut off. Copy all of it, or ask its author for it again."
_TOO_LARGE = f"This fight is over the limit of {MAX_BYTES // 1024} KB for a link."
_NO_FIGHT = "This link holds no fight. Check that the part after # was copied."

_RAW_DEFLATE = -15
_CHECK_BYTES = 4
# Base 64's two signs are spelt with letters. Z is undone last, so it cannot start a false pair.
_SPELLINGS = (("Z", "Zz"), ("+", "Zp"), ("/", "Zs"))
_SHAPE = re.compile(r"v([0-9]{1,6})-(.*)", re.DOTALL)
# Spaces come from wrapped lines, and closing punctuation from the sentence around the link.
_SPACES = re.compile(r"\s|%20|%0[AD]")
_CLOSERS = ".,;:!?)]>\"'"


def frozen_file(name: str) -> bytes:
    return get_data("rulescore.links", name) or b""


@cache
def _common_text(version: int) -> bytes:
    """What the compressor takes as already said. A change to it would break every link."""
    files = (frozen_file(f"dictionary-{each}.txt") for each in range(1, version + 1))
    return b"".join(line for file in files for line in file.splitlines())


def pack(content: bytes) -> str:
    """The part of a link after `#`."""
    if len(content) > MAX_BYTES:
        raise InputError("", _TOO_LARGE)
    packer = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_common_text(VERSION))
    packed = _check(content) + packer.compress(content) + packer.flush()
    code = base64.b64encode(packed).decode().rstrip("=")
    for sign, letters in _SPELLINGS:
        code = code.replace(sign, letters)
    return f"v{VERSION}-{code}"


def unpack(link: str) -> bytes:
    """The contents of a whole address, or of the part after its `#`."""
    version, code = _code_in(link)
    packed = _bytes_of(code)
    unpacker = zlib.decompressobj(_RAW_DEFLATE, zdict=_common_text(version))
    try:
        content = unpacker.decompress(packed[_CHECK_BYTES:], MAX_BYTES + 1)
    except zlib.error:
        raise InputError("", DAMAGED) from None
    if len(content) > MAX_BYTES:
        raise InputError("", _TOO_LARGE)
    if not unpacker.eof:
        raise InputError("", _CUT_OFF)
    if unpacker.unused_data or _check(content) != packed[:_CHECK_BYTES]:
        raise InputError("", DAMAGED)
    return content


def _check(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECK_BYTES)


def _code_in(link: str) -> tuple[int, str]:
    if len(link) > 2 * MAX_BYTES:
        raise InputError("", _TOO_LARGE)
    fragment = _SPACES.sub("", link.rpartition("#")[2]).rstrip(_CLOSERS)
    if not (found := _SHAPE.fullmatch(fragment)):
        raise InputError("", _CUT_OFF if re.fullmatch("v[0-9]*", fragment) else _NO_FIGHT)
    if int(found[1]) > VERSION:
        raise InputError(
            "",
            f"This link is of a newer format ({found[1]}) than this version reads ({VERSION}). "
            "Reload the page, or update rulescore.",
        )
    if int(found[1]) < 1 or not re.fullmatch("[A-Za-z0-9]*", found[2]):
        raise InputError("", DAMAGED)
    return int(found[1]), found[2]


def _bytes_of(code: str) -> bytes:
    # A cut may fall inside a pair of letters, or inside a byte.
    code = code.removesuffix("Z")
    for sign, letters in reversed(_SPELLINGS):
        code = code.replace(letters, sign)
    return base64.b64decode((code[:-1] if len(code) % 4 == 1 else code) + "==")
