"""Removing metadata from PNG and JPEG files without decoding their pixels."""

import re
import struct
import zlib
from collections.abc import Iterator

PNG = b"\x89PNG\r\n\x1a\n"
JPEG = b"\xff\xd8"

_PNG_PIXELS = {b"IHDR", b"PLTE", b"IDAT", b"IEND"}
# Baseline and progressive frames, their tables, and the restart interval.
_JPEG_PIXELS = {0xC0, 0xC1, 0xC2, 0xC4, 0xDB, 0xDD}
_SCAN, _END, _JFIF, _ADOBE, _COMMENT = 0xDA, 0xD9, 0xE0, 0xEE, 0xFE
_END_OF_SCAN = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")


def png_chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    """Each chunk's type and its whole bytes, up to the end mark. Checksums are verified."""
    view, start, kind = memoryview(data), len(PNG), b""
    while kind != b"IEND":
        if start + 12 > len(data):
            raise ValueError("the file ends early")
        length, kind = struct.unpack_from(">I4s", data, start)
        chunk = view[start : start + length + 12]
        if kind in _PNG_PIXELS and zlib.crc32(chunk[4:-4]) != int.from_bytes(chunk[-4:]):
            raise ValueError("its pixels do not match their checksum")
        yield kind, chunk
        start += length + 12


def bare_png(data: bytes) -> bytes:
    """Only the chunks that hold pixels."""
    return PNG + b"".join(chunk for kind, chunk in png_chunks(data) if kind in _PNG_PIXELS)


def bare_jpeg(data: bytes) -> bytes | None:
    """Only the segments that a decoder needs, or None if the file is of an unusual kind."""
    kept, start = [JPEG], len(JPEG)
    while start + 1 < len(data) and data[start] == 0xFF:
        marker = data[start + 1]
        if marker == _END:
            return b"".join([*kept, b"\xff\xd9"])
        end = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        body = data[start + 4 : end]
        if marker == 0xFF:
            end = start + 1
        elif marker == _SCAN and (following := _END_OF_SCAN.search(data, end)):
            end = following.start()
            kept.append(data[start:end])
        elif marker in _JPEG_PIXELS:
            kept.append(data[start:end])
        # These two headers say how colours are coded. What follows their fixed fields is dropped.
        elif marker == _JFIF and body.startswith(b"JFIF\0") and len(body) >= 12:
            kept.append(b"\xff\xe0\x00\x10" + body[:12] + b"\0\0")
        elif marker == _ADOBE and body.startswith(b"Adobe") and len(body) >= 12:
            kept.append(b"\xff\xee\x00\x0e" + body[:12])
        elif not (0xE0 <= marker <= 0xEF or marker == _COMMENT):
            return None
        start = end
    return None
