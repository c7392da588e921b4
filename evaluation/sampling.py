"""The part of a long evaluation that the tests take. It goes by name, so that new labels do not reshuffle it."""

import zlib

_ONE_IN = 6


def is_in_the_sample(*name: str) -> bool:
    return zlib.crc32("/".join(name).encode()) % _ONE_IN == 0
