"""The part of an exported program that --documented adds: whether two texts write the same floats.

It does in Python what src/expect/numerals.c does in C, and uses ints, since float() is under test.
"""
from checker import TEXT_TESTS

# Exported programs hold a copy of what follows.


def split_numerals(text, is_hex):
    # type: (str, bool) -> list[str]
    """The pieces at odd places are the numerals, without their signs."""
    pieces, at = [""], 0
    while at < len(text):
        if text[at:at + 2] == "0x" if is_hex else text[at] in ".0123456789":
            end = at + (2 if is_hex else 1)
            inside = "-+.0123456789" + ("abcdefABCDEFp" if is_hex else "eE")
            while end < len(text) and text[end] in inside:
                end += 1
            pieces, at = pieces + [text[at:end], ""], end
        else:
            pieces[-1], at = pieces[-1] + text[at], at + 1
    return pieces


def read_numeral(numeral, likeness):
    # type: (str, str) -> tuple[tuple[int, int], str]
    """The nearest float as m * 2**e, and the significant digits. Raises if it is malformed."""
    is_hex = likeness == "hex"
    parts = numeral[2:].split("p") if is_hex else numeral.lower().split("e")
    halves = parts[0].split(".")
    digits, places = "".join(halves), len("".join(halves[1:]))
    is_json = halves[-1] != "" and halves[0] != "" and (halves[0] == "0" or halves[0][0] != "0")
    is_marked = len(parts) == 2 or (len(halves) == 2 and not is_hex)
    if len(parts) > 2 or len(halves) > 2 or "+" in digits or "-" in digits or not (
            is_json if likeness == "json-number" else is_marked):
        raise ValueError(numeral)
    power = max(-9999, min(int((parts + ["0"])[1]), 9999)) - places * (4 if is_hex else 1)
    base = 2 if is_hex else 10
    above = int(digits, 16 if is_hex else 10) * base ** max(power, 0) * 2 ** 1074
    below, exponent = base ** max(-power, 0), -1074
    while above >= below * 2 ** 53:
        below, exponent = below * 2, exponent + 1
    whole, twice_rest = above // below, above % below * 2
    whole += 1 if twice_rest > below or (twice_rest == below and whole % 2) else 0
    nearest = (2 ** 52, exponent + 1) if whole == 2 ** 53 else (whole, exponent)
    return nearest, digits.strip("0")


def are_alike(expected, actual, likeness):
    # type: (str, str, str) -> bool
    if expected == actual or not ("." in expected or "e" in expected):
        return expected == actual  # An int must stay as it is.
    wanted, given = read_numeral(expected, likeness), read_numeral(actual, likeness)
    if likeness == "same-digits":
        return wanted == given
    return wanted[0] == given[0] and (likeness != "as-short" or len(given[1]) <= len(wanted[1]))


def same_numbers(expected, actual, likeness):
    # type: (str, str, str) -> bool
    wanted = split_numerals(expected, likeness == "hex")
    given = split_numerals(actual, likeness == "hex")
    return len(wanted) == len(given) and all(
        [are_alike(wanted[i], given[i], likeness) if i % 2 else wanted[i] == given[i]
         for i in range(len(wanted))])


TEXT_TESTS["numbers"] = same_numbers

# Exported programs stop here.
