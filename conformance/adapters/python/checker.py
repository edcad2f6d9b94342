"""The part of an exported program that runs its cases: see docs/reference/export.md.

floatspec export writes the marked part of adapter.py, the marked part of this file, and then the
cases. It keeps to the same small language as the adapter.
"""
import sys
from typing import Any

from adapter import (FLOAT_BITS, INT_BITS, LACKING, ROUTES, answer, answer_route, fits_int,
                     has_route, hash_width, holds, is_damaged, read_bytes, read_float, read_hex,
                     read_value, unpack, write_value)

PROFILE = ""

# Exported programs hold a copy of what follows.

# Each is a name, why it matters, and a list of cases. A case is a request, the expected reply, the
# platform traits that it allows, its Python source, and that source compiled if operands are to be
# literals. With a route, the last is its function, or source for exec.
GROUPS = []  # type: list[tuple[str, str, list[Any]]]
HASH_WIDTH = hash_width()
SHOWN_FOR_EACH_GROUP = 3
# For --documented, numerals.py adds the test of the trait "numbers".
TEXT_TESTS = {}  # type: dict[str, Any]
ABSENT = ["AttributeError", "NameError", "NotImplementedError", "ImportError",
          "ModuleNotFoundError"]
# Its sys.hash_info is not CPython's, so the cases for 61 bits get their answers from that.
DECLARES_HASH = holds(lambda: sys.hash_info.modulus > 1 and (
    HASH_WIDTH == "own" or (sys.hash_info.modulus, sys.hash_info.inf) != (
        2 ** int(HASH_WIDTH) - 1, 314159)))


def declared_hash(token):
    # type: (str) -> int
    """As the library reference defines it, for any number but a NaN."""
    modulus = sys.hash_info.modulus
    if token[0] == "f":
        exponent, size = read_hex(token[2:5]) % 2048, read_hex(token[5:])
        power = max(exponent, 1) - 1075
        factor = pow(2, power, modulus) if power > 0 else pow((modulus + 1) // 2, -power, modulus)
        size = (size + (2 ** 52 if exponent else 0)) * factor % modulus
        size = sys.hash_info.inf if exponent == 2047 else size
    else:
        size = read_hex(token[2:].lstrip("-")) % modulus
    is_negative = token[2] == "-" or (token[0] == "f" and token[2] >= "8")
    return (-2 if size == 1 else -size) if is_negative else size


def expect_declared(words, expected):
    # type: (list[str], str) -> str
    operands = [read_value(token) for token in words[2:]]
    if words[1] not in ("hash", "hash_equal") or any([x != x for x in operands]):
        return expected
    hashes = [declared_hash(token) for token in words[2:]]
    return "ok" + write_value(hashes[0] if len(hashes) == 1 else hashes[0] == hashes[1])


def ask(words, compiled):
    # type: (list[str], Any) -> str
    if "@" not in words[1]:
        return answer(words, None if words[1] in LACKING else compiled)[2:]
    route = words[1].split("@")[1]
    if isinstance(compiled, str):
        source = write_value(compiled)[1:]
        return answer(words + [source])[2:] if has_route(route) else "unsupported"
    # An f-string that is in this file has been parsed, and needs no trial by eval.
    is_there = "f-string" in route or holds(ROUTES[route])
    return answer_route(words + [""], compiled)[2:] if is_there else "unsupported"


def same_part(expected, actual, tolerance):
    # type: (str, str, str) -> bool
    x, y = read_float(expected), read_float(actual)
    if x != x:
        return y != y
    return expected == actual or (tolerance != "" and abs(x - y) <= read_value(tolerance))


def is_packed_nan(code, token):
    # type: (str, str) -> bool
    data = list(read_bytes(token[2:]))
    bits = 0
    for byte in data[::-1] if code[2] == "<" else data:
        bits = bits * 256 + byte
    if code[-1] == "e":
        return len(data) == 2 and bits % 0x8000 > 0x7c00
    return len(data) == 4 and bits % 0x80000000 > 0x7f800000


def is_between(low, high, token):
    # type: (str, str, str) -> bool
    """An end that is a zero admits only the zero of its own sign."""
    return token in (low, high) or (
        token[:2] == "f:" and read_value(low) < read_value(token) < read_value(high))


def same_token(request, expected, actual, traits):
    # type: (str, str, str, dict[str, Any]) -> bool
    free = traits.get("free", "")
    if expected != "ok" and "between" in traits:
        return is_between(traits["between"][0], traits["between"][1], actual)
    if expected == actual or expected[:2] != actual[:2] or not free:
        return expected == actual
    if free == "packed-nan":
        return is_packed_nan(request.split()[1], actual)
    if free == "int":
        return True
    if expected[:2] == "l:":
        items, others = expected[2:].split(","), actual[2:].split(",")
        return len(items) == len(others) and all(
            [same_token(request, x, y, traits) for x, y in zip(items, others)])
    if expected[:2] not in ("f:", "c:"):
        return False
    return all([same_part(x, y, traits.get("tolerance", ""))
                for x, y in zip(expected[2:].split(","), actual[2:].split(","))])


def matches(request, expected, actual, traits):
    # type: (str, str, str, dict[str, Any]) -> bool
    """Whether the reply is in one alternative."""
    wanted, given, free = expected.split(), actual.split(), traits.get("free", "")
    if free == "reply" or actual == "unsupported":
        return actual != "unsupported"
    if wanted[0] != given[0]:
        return False
    if wanted[0] == "raise":
        types = given[1].split("<")  # A reply names the bases too.
        if free == "exception":
            return types[0] not in ABSENT
        start = "" if HASH_WIDTH == "31" else traits.get("message_start", "")
        return (wanted[1] in (types[:1] if len(wanted) > 2 or "exact_type" in traits else types) and
                wanted[2:] == given[2:len(wanted)] and "".join(given[2:])[:len(start)] == start)
    if "numbers" in traits:
        return len(given) == 2 and given[1][:2] == "s:" and holds(lambda: TEXT_TESTS["numbers"](
            read_value(wanted[1]), read_value(given[1]), traits["numbers"]))
    return len(wanted) == len(given) and all(
        [same_token(request, x, y, traits) for x, y in zip(wanted, given)])


def is_right(request, expected, actual, traits):
    # type: (str, str, str, dict[str, Any]) -> bool
    return matches(request, expected, actual, traits) or actual in traits.get("also", []) or any(
        [matches(request, other["reply"], actual, other) for other in traits.get("or", [])])


def show(reply):
    # type: (str) -> str
    """The tokens come too, since repr is under test."""
    words = reply.split()
    if words[0] == "raise":
        return ": ".join([words[1]] + [repr(read_value(token)) for token in words[2:]])
    try:
        return ", ".join([repr(read_value(token)) for token in words[1:]]) + " [" + reply + "]"
    except Exception:
        return reply


def needs_wider_ints(request, expected):
    # type: (str, str) -> bool
    """A program may make a large int on the way, which only floatspec can tell."""
    tokens = (request + " " + expected).replace(" l:", " ").replace(",", " ").split()
    return request[:7] == "program" or not all(
        [fits_int(token[2:].lstrip("-")) for token in tokens if token[:2] == "i:"])


def check_group(cases):
    # type: (list[Any]) -> tuple[int, int, list[str]]
    """Gives the numbers of cases passed and unsupported, and a line for each failure."""
    if FLOAT_BITS != 64:
        return 0, len(cases), []
    passed, unsupported, failures = 0, 0, []
    for request, expected, traits, source, compiled in cases:
        width = "61" if DECLARES_HASH or HASH_WIDTH == "own" else HASH_WIDTH
        if str(traits.get("hash_bits", width)) != width:
            continue  # The same case is there for the other width.
        if (("hash_bits" in traits and HASH_WIDTH == "own" and not DECLARES_HASH) or
                (traits.get("nan_bits", False) and read_float is not unpack) or
                (INT_BITS and needs_wider_ints(request, expected))):
            unsupported += 1
            continue
        words = ["0"] + request.split()
        actual = ask(words, compiled)
        if DECLARES_HASH and "hash_bits" in traits and actual != "unsupported":
            expected = expect_declared(words, expected)
        if " o:" in request and is_damaged():
            raise SystemError(source + " has turned None or NotImplemented into a float; " +
                              "export again with --skip " + words[1])
        if is_right(request, expected, actual, traits):
            passed += 1
        elif actual == "unsupported":
            unsupported += 1
        else:
            failures.append(source + "    expected " + show(expected) + ", got " + show(actual))
    return passed, unsupported, failures


def main():
    # type: () -> int
    """Prints a report and gives the exit status."""
    passed, failed, unsupported = 0, 0, 0
    if FLOAT_BITS != 64:
        print("These cases are for floats of 64 bits, not " + str(FLOAT_BITS) +
              ". For 32, use floatspec run, or export --format requests.")
    for name, reason, cases in GROUPS:
        group_passed, group_unsupported, failures = check_group(cases)
        passed += group_passed
        unsupported += group_unsupported
        failed += len(failures)
        if failures:
            print("FAIL " + name + "  (" + str(len(failures)) + " of " + str(len(cases)) + ")")
        for failure in failures[:SHOWN_FOR_EACH_GROUP]:
            print("  " + failure)
        if failures and reason:
            print("  " + reason)
    print("Against Python " + PROFILE + ": " + str(passed) + " passed, " + str(failed) +
          " failed, " + str(unsupported) + " unsupported")
    return 1 if failed else (0 if passed else 2)

# Exported programs stop here.
