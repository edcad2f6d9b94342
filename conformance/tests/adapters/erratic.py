"""Two subjects that are a little wrong in many ways, to try the edges of each set of right answers.

Each function takes the `wrap` of planted.py. The way to be wrong follows from the right answer.
"""
import math
import struct
import zlib

FLOATS = [lambda x: math.nextafter(x, 0), lambda x: x * (1 + 2**-50), lambda x: x * (1 + 1e-11),
          lambda x: x * (1 + 1e-7), lambda x: -x, lambda x: math.nan, lambda x: x]
TEXTS = [str.upper, lambda s: s.replace("e+", "e"), lambda s: s.replace(".0", ""),
         lambda s: s.replace(".", ".0"), lambda s: s + "0", lambda s: s[:-1] + "4",
         lambda s: s.replace("0p", "p"), lambda s: s.replace("0.", "."), lambda s: s + "e0"]


def pick(ways, seed):
    return ways[zlib.crc32(seed.encode("ascii", "backslashreplace")) % len(ways)]


def spoil(value):
    if type(value) is float:
        return pick(FLOATS, value.hex())(value)
    if type(value) is complex:
        return complex(spoil(value.real), value.imag)
    if type(value) in (tuple, list):
        return type(value)(spoil(item) for item in value)
    if type(value) is bytes:
        return value[:-1] + bytes([value[-1] ^ 1])
    return pick(TEXTS, value)(value) if type(value) is str else value


def wrong_values(wrap, names):
    for name in names:
        wrap(name, lambda right, *operands: spoil(right(*operands)))


def wrong_exceptions(wrap, names):
    def how(right, *operands):
        try:
            return right(*operands)
        except (ArithmeticError, ValueError, TypeError, struct.error) as error:
            kind, message = type(error), str(error)
        if kind not in (ValueError, TypeError, OverflowError, ZeroDivisionError):
            kind = ValueError
        seed = repr([x for x in operands if type(x) in (float, str)])
        error = pick([kind(message), kind("other words"), type("Mine", (kind,), {})(message),
                      KeyError(message), AttributeError(message), None], seed)
        if error is None:
            return pick([math.inf, math.nan, 0.0], seed + "?")
        raise error

    for name in names:
        wrap(name, how)
