"""How large a certificate may be. What `sign` makes, `verify` reads."""

import zlib
from collections.abc import Iterable
from pathlib import Path

from proofpass.certificate.errors import Refused
from proofpass.record.log import Bulk, RecordFull

MAX_CERTIFICATE_BYTES = 256 * 2**20
_PIECE = 2**20
_BEST_COMPRESSION = 1032
"""Of deflate, whatever the data."""
_SHORTEST_NODE = len('{"d":0}')


def read_certificate(file: Path) -> bytes:
    """Stops a little past the limit, which is enough to have it refused."""
    data = bytearray()
    with file.open("rb") as stream:
        while len(data) <= MAX_CERTIFICATE_BYTES and (piece := stream.read(_PIECE)):
            data += piece
    return bytes(data)


def require_small_file(data: bytes) -> None:
    if len(data) > MAX_CERTIFICATE_BYTES:
        raise Refused(f"the certificate is larger than {MAX_CERTIFICATE_BYTES // 2**20} MB")


def require_small_pages(blobs: Iterable[bytes]) -> None:
    """Unpacks piece by piece and keeps nothing, since a small file can hold pages that would fill the memory."""
    pages, bulk = list(blobs), Bulk()
    at_most = sum(map(len, pages)) * _BEST_COMPRESSION
    if Bulk(at_most, at_most // _SHORTEST_NODE).fits:
        return
    try:
        for packed in pages:
            unpacker = zlib.decompressobj()
            while piece := _next_piece(unpacker, packed):
                bulk, packed = bulk.plus(Bulk.of(piece)), unpacker.unconsumed_tail
    except RecordFull as error:
        raise Refused(str(error)) from None


def _next_piece(unpacker: "zlib._Decompress", packed: bytes) -> bytes:
    try:
        return unpacker.decompress(packed, _PIECE)
    except zlib.error:
        # The judge takes it for a page that is missing.
        return b""
