"""Damages each entry of the table of powers in each way, and fails unless the vectors catch it or
it can change no answer. See docs/internals/enumeration.md.

libpyfloat would hide some damage, as it gives way to exact arithmetic for a subnormal or a close
call. So the judge is a parser and a printer that multiply by the entry and trust the product.
"""

import math
import re
import struct
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Iterator

TOP = Path(__file__).resolve().parents[2]
WORD = 2**64
LEAST, GREATEST = -1074, 971  # exponents of the last bit of a double
PARSED = re.compile(r"^float s:([1-9]\d{0,18})e(-?\d{1,3}) => ok f:(\w+)(?:  #|$)", re.MULTILINE)
PRINTED = re.compile(r"^format f:([0-7]\w+) s:\.(\d|1[0-8])e => ok s:([1-9][.\d]*)e(\S+)(?:  #|$)",
                     re.MULTILINE)


@dataclass(frozen=True)
class Power:
    tens: int
    bits: int  # the top 128

    @property
    def value(self) -> Fraction:
        return Fraction(10) ** self.tens

    @property
    def scale(self) -> int:
        """The value is about bits / 2**scale."""
        return 127 - math.floor(self.tens * math.log2(10))

    @property
    def inexact(self) -> bool:
        return not 0 <= self.tens <= 55


@dataclass(frozen=True)
class Inputs:
    """Each n from first to last is rounded to n * bits / 2**shift."""

    first: int
    last: int
    shift: int


@dataclass(frozen=True)
class Vector:
    n: int
    shift: int
    expected: Fraction


def bounds(bits: int, inexact: bool, shift: int) -> list[tuple[int, int]]:
    """Two lines a * n + b, whose floors over 2**shift differ only for a tie."""
    half = 1 << shift - 1
    return [(bits, half - 1), (bits + inexact, half)]


def rounded(vector: Vector, bits: int, inexact: bool) -> int:
    low, high = (a * vector.n + b >> vector.shift for a, b in bounds(bits, inexact, vector.shift))
    return high if low % 2 else low


def floor_sum(a: int, b: int, divisor: int, count: int) -> int:
    """The sum of (a * i + b) // divisor for i below count. It counts the lattice points under a
    line, by turning the picture over as Euclid's algorithm does."""
    total = 0
    while count > 0:
        total += a // divisor * (count * (count - 1) // 2) + b // divisor * count
        a %= divisor
        count, b = divmod(a * count + b % divisor, divisor)
        a, divisor = divisor, a
    return total


def sum_of_answers(domain: list[Inputs], bits: int, inexact: bool) -> int:
    """Damage moves all answers one way, so it changes none just if it leaves this sum alone."""
    return sum(floor_sum(a, a * inputs.first + b, 1 << inputs.shift, inputs.last - inputs.first + 1)
               for inputs in domain for a, b in bounds(bits, inexact, inputs.shift))


def last_bit(value: Fraction) -> int:
    """Its exponent, in the doubles of this size."""
    size = value.numerator.bit_length() - value.denominator.bit_length()
    return max(size - (value < Fraction(2) ** size) - 52, LEAST)


def binades(low: Fraction, high: Fraction) -> Iterator[tuple[int, Fraction, Fraction]]:
    """The parts of the values from low up to high that share an exponent."""
    for exponent in range(last_bit(low), min(last_bit(high), GREATEST) + 1):
        start = Fraction(2) ** (exponent + 52) if exponent > LEAST else low
        yield exponent, max(start, low), min(Fraction(2) ** (exponent + 53), high)


def texts(power: Power) -> list[Inputs]:
    """Every n of up to 19 digits for which n * 10**tens is below 2**1024."""
    return [Inputs(math.ceil(start / power.value), math.ceil(end / power.value) - 1,
                   power.scale + exponent)
            for exponent, start, end in binades(power.value, power.value * 10**19)]


def floats(power: Power) -> list[Inputs]:
    """Every float that has 1 to 19 digits before the point once it is times 10**tens."""
    return [Inputs(math.ceil(start / unit), math.ceil(end / unit) - 1, power.scale - exponent)
            for exponent, start, end in binades(1 / power.value, 10**19 / power.value)
            for unit in [Fraction(2) ** exponent]]


def double(pattern: str) -> float:
    return float(struct.unpack(">d", bytes.fromhex(pattern))[0])


def parsing_vectors(recorded: str, table: dict[int, Power]) -> Iterator[tuple[Power, Vector]]:
    for digits, tens, answer in PARSED.findall(recorded):
        if int(tens) in table and math.isfinite(double(answer)):
            power = table[int(tens)]
            exponent = last_bit(int(digits) * power.value)
            expected = Fraction(double(answer)) / Fraction(2) ** exponent
            yield power, Vector(int(digits), power.scale + exponent, expected)


def printing_vectors(recorded: str, table: dict[int, Power]) -> Iterator[tuple[Power, Vector]]:
    for pattern, places, digits, decade in PRINTED.findall(recorded):
        power, x = table[int(places) - int(decade)], Fraction(double(pattern))
        exponent = last_bit(x)
        yield power, Vector(int(x / Fraction(2) ** exponent), power.scale - exponent,
                            Fraction(digits.replace(".", "")))


def read_table() -> dict[int, Power]:
    text = (TOP / "impl/src/value/powers_table.inc").read_text()
    entries = [int(high + low, 16) for high, low in re.findall(r"\{0x(\w+), 0x(\w+)\}", text)]
    return {tens: Power(tens, bits) for tens, bits in enumerate(entries, -(len(entries) // 2))}


def faults(bits: int) -> dict[str, int]:
    return {"cut to 64 bits": bits - bits % WORD, "cut to 96 bits": bits - bits % 2**32,
            **{f"high bit {place} changed": bits ^ WORD << place for place in range(64)}}


def judge(power: Power, vectors: list[Vector], domain: list[Inputs]) -> Iterator[tuple[str, str]]:
    def caught(bits: int) -> bool:
        return any(rounded(vector, bits, power.inexact) != vector.expected for vector in vectors)

    def changes_nothing(bits: int) -> bool:
        return (sum_of_answers(domain, bits, power.inexact)
                == sum_of_answers(domain, power.bits, power.inexact))

    if caught(power.bits):
        sys.exit(f"power_table.py: the entry for 10**{power.tens} fails as it is")
    for fault, bits in faults(power.bits).items():
        yield fault, "caught" if caught(bits) else "harmless" if changes_nothing(bits) else "MISSED"


def main() -> int:
    directory = Path(sys.argv[1]) if sys.argv[1:] else TOP / "conformance/vectors"
    recorded = "".join(path.read_text() for path in sorted(directory.rglob("*.vec")))
    table = read_table()
    missed = 0
    for use, read_vectors, domain_of in [("parsing", parsing_vectors, texts),
                                         ("printing", printing_vectors, floats)]:
        vectors = defaultdict(list)
        for power, vector in read_vectors(recorded, table):
            vectors[power].append(vector)
        tally: Counter[str] = Counter()
        for power in table.values():
            domain = domain_of(power)
            for fault, verdict in judge(power, vectors[power], domain) if domain else []:
                tally[verdict] += 1
                if verdict == "MISSED":
                    print(f"MISSED in {use}: 10**{power.tens} with {fault}")
        print(f"Of {tally.total():,} faults in the powers that {use} uses, the vectors catch "
              f"{tally['caught']:,}, and {tally['harmless']:,} can change no answer.")
        missed += tally["MISSED"]
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
