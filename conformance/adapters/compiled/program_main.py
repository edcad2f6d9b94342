"""What a compiler that makes only programs gets after the typed functions: see program.py.

It reads calls and writes their results. Every variable keeps one type, and floats travel by exact
arithmetic, so that the least of compilers can build it and none of its own faults carries a value.
"""
# mypy: disable-error-code="no-untyped-def, no-untyped-call"
import math
import sys


def make_call(number, words):
    """program.py writes one that has a branch for each function."""
    return ""


# Programs hold a copy of what follows.

POWERS = [1.0] * 2047
for distance in range(1023):
    POWERS[1024 + distance] = POWERS[1023 + distance] * 2.0
    POWERS[1022 - distance] = POWERS[1023 - distance] * 0.5
POWERS[0] = POWERS[1]


def read_int(text):
    """Counts downwards, since the least int has no opposite."""
    number = 0
    for digit in text:
        if digit != "-":
            number = number * 10 - (ord(digit) - 48)
    return number if text[0] == "-" else -number


def read_float(text):
    """From SIGN,EXPONENT,HIGH,LOW: the fields of a double, its significand in two halves."""
    parts = [read_int(part) for part in text.split(",")]
    size = (float(parts[2]) * POWERS[1049] + float(parts[3])) * POWERS[971]
    if parts[1] < 2047:
        size = size * POWERS[parts[1]]
    elif size == 1.0:
        size = POWERS[2046] * POWERS[2046]
    else:
        size = math.copysign(POWERS[2046] * POWERS[2046] * (size - size), 1.0)
    return -size if parts[0] == 1 else size


def read_str(text):
    return "".join([chr(read_int(code)) for code in text.split(",")[1:]])


def write_str(text):
    return "s" + "".join(["," + str(ord(character)) for character in text])


def write_bytes(data):
    return "y" + "".join(["," + str(code) for code in data])


def write_float(x):
    if x != x:
        return "f,0,2047,100663296,0"
    sign = "f,1," if math.copysign(1.0, x) < 0.0 else "f,0,"
    size = -x if x < 0.0 else x
    if size > 1.0 and size * 0.5 == size:
        return sign + "2047,67108864,0"
    exponent = 0
    step = 1024
    while step > 0:
        if exponent + step < 2047 and size >= POWERS[exponent + step]:
            exponent += step
        step = step >> 1
    significand = size / POWERS[exponent] * POWERS[1049]
    high = int(significand)
    low = int((significand - float(high)) * POWERS[1049])
    return sign + str(exponent) + "," + str(high) + "," + str(low)


def serve():
    while True:
        words = sys.stdin.readline().split()
        if len(words) == 0:
            break
        try:
            reply = "ok " + make_call(read_int(words[0]), words)
        except Exception as raised:
            reply = "raise " + raised.__class__.__name__ + " " + write_str(str(raised))
        sys.stdout.write(reply + "\n")
        sys.stdout.flush()


serve()
