"""Makes CPython's adapter answer otherwise than CPython wherever the documentation allows that.

`plant` takes the `wrap` of planted.py. Each change names the rule of CPython's own that it breaks.
"""
import cmath
import decimal
import math
import re
import struct
from fractions import Fraction

CHANGES = []


def change(names):
    def register(how):
        CHANGES.extend((name, how) for name in names.split())
        return how
    return register


def plant(wrap):
    for name, how in CHANGES:
        wrap(name, how)


def finite(*values):
    return all(type(x) is float and math.isfinite(x) for x in values)


def other_error(names, *errors):
    @change(names)
    def how(right, *operands):
        try:
            return right(*operands)
        except errors:
            raise ArithmeticError("the documentation names no exception") from None


other_error("int trunc floor ceil", OverflowError, ValueError)  # ROUND-2
other_error("fromhex", OverflowError, UnicodeEncodeError)  # HEX-4, HEX-5
other_error("pack unpack", OverflowError, struct.error)  # PACK-3, PACK-6
other_error("sqrt fmod ldexp", OverflowError, ValueError)  # MATH-2
other_error("asin acosh log", ValueError)  # LIBM-12
other_error("fsum", OverflowError, ValueError)  # SUM-2
other_error("to_fraction", OverflowError, ValueError)  # NUM-8
other_error("as_double", TypeError)  # CONS-16


@change("float")
def read_text(right, *operands):
    if operands and type(operands[0]) in (bytes, bytearray, memoryview):
        raise TypeError("only a str is text")  # CONS-11
    if operands and type(operands[0]).__name__ == "C" and "__float__" in vars(type(operands[0])):
        if isinstance(x := operands[0].__float__(), float) and type(x) is not float:
            raise TypeError("__float__ has returned a subclass")  # CONS-19
    if operands and type(operands[0]) is str:
        x = right(operands[0].strip())  # CONS-17
        return math.nan if x != x else x  # OBJ-6
    return right(*operands)


@change("truediv")
def divide_as_floats(right, a, b):  # ARITH-7
    return float(a) / float(b) if type(a) is type(b) is int else right(a, b)


@change("floordiv")
def floor_exactly(right, a, b):
    quotient = right(a, b)
    if type(a) is type(b) is float and math.isinf(a) and finite(b):
        return a / b  # ARITH-18
    if finite(a, b, quotient) and abs(quotient) > 2**53:
        return float(Fraction(a) // Fraction(b))  # ARITH-16
    return quotient


@change("mod")
def unsigned_zero(right, a, b):  # ARITH-17
    rest = right(a, b)
    return rest + 0.0 if type(rest) is float else rest


@change("pow")
def power(right, a, b, *modulus):
    if modulus and finite(a, b) and a > 0 and type(modulus[0]) is int:
        return a ** b % modulus[0]  # ARITH-23
    if modulus or not type(a) is type(b) is float:
        return right(a, b, *modulus)
    if a == 0 and b < 0:
        raise ZeroDivisionError("a negative power of zero")  # ARITH-22
    try:
        result = right(a, b)
    except OverflowError:
        raise ArithmeticError("too large") from None  # ARITH-10
    if type(result) is complex and cmath.isfinite(result):
        return complex(result.real * (1 - 1e-12), result.imag)  # ARITH-21
    if 0.99999 < a < 1 and b > 1e6 and result > 1e-300:
        return result * (1 + 1e-15)  # ARITH-24
    return result


@change("round")
def round_places(right, x, *places):
    if not places or type(places[0]) is not int:
        return right(x, *places)
    try:
        return right(x, *places) + 0.0  # ROUND-6
    except OverflowError:
        return math.copysign(math.inf, x)  # ROUND-9


def scientific(x):
    """As Java writes it, but for the case of the e: 1.0e16."""
    sign, digits, exponent = decimal.Decimal(repr(x)).normalize().as_tuple()
    text = "".join(map(str, digits))
    return "%s%s.%se%d" % ("-" * sign, text[0], text[1:] or "0", exponent + len(text) - 1)


@change("repr")
def other_layout(right, x):  # TEXT-2
    return scientific(x) if finite(x) else right(x)


@change("str")
def lowest_digits(right, x):  # TEXT-18
    text = right(x)
    parts = re.fullmatch(r"(.*)([2-9])(e.*)", text)
    if parts and finite(x):
        head, last, tail = parts.groups()
        lower = head + str(int(last) - 1) + tail
        return lower if float(lower) == x else text
    return text


@change("format")
def other_padding(right, x, spec):
    if re.fullmatch(r"[^\0-\x7f]+(\.[0-9]+f)?", spec):
        raise ValueError("digits are ASCII")  # TEXT-16
    right(x, spec)
    centred = re.fullmatch(r"([*_ ]?)\^([1-9][0-9]?)((\.[0-9]+)?[efg]?)", spec)
    if centred:  # TEXT-21
        fill, width, rest = centred[1] or " ", int(centred[2]), centred[3]
        return format(right(x, rest)[::-1], "%s^%d" % (fill, width))[::-1]
    grouped = re.fullmatch(r"0([1-9][0-9]?)([,_](\.[0-9]+)?[efg]?)", spec)
    if grouped:  # TEXT-23
        return right(x, grouped[2]).zfill(int(grouped[1]))
    return right(x, re.sub(r"^([<>][-+ ]?)0(?=[1-9])", r"\1", spec))  # TEXT-22


@change("percent")
def other_templates(right, template, x):
    if re.fullmatch("%[diu]", template):
        raise TypeError("an int is needed")  # TEXT-25
    try:
        return right(re.sub(r"^%\.([efg])$", r"%\1", template), x)  # TEXT-24
    except (TypeError, ValueError):
        raise LookupError("a bad template") from None  # TEXT-15


@change("hex")
def short_hex(right, x):  # HEX-6, HEX-7
    return re.sub(r"\.?0*p\+?", "p", right(x)).replace("0xp", "0x0p").replace("inf", "Infinity")


@change("getnewargs getformat")
def no_internals(right, *operands):  # OBJ-2
    raise RuntimeError("an internal of CPython")


@change("conjugate")
def same_object(right, x):  # OBJ-5
    return x


@change("frexp")
def split_infinity(right, x):  # MATH-7
    return (x, -1) if type(x) is float and math.isinf(x) else right(x)


@change("nextafter_steps")
def unsigned_step(right, x, y, steps):  # MATH-14
    return right(x, y, max(steps, 0))


@change("isclose_abs")
def any_tolerance(right, a, b, tolerance):  # MATH-17
    return right(a, b, max(tolerance, 0))


@change("exp")
def less_accurate(right, x):
    try:
        result = right(x)
    except OverflowError:
        if type(x) is int:
            raise
        return math.inf  # LIBM-13
    return result * (1 - 1e-12) if finite(x) and x else result  # LIBM-16


@change("log10")
def divide_logarithms(right, x):  # LIBM-15, LIBM-3
    right(x)
    return math.log(float(x)) / math.log(10)


@change("cos")
def rounded_pi(right, x):  # LIBM-17
    return right(math.fmod(x, math.tau)) if finite(x) else right(x)


@change("fsum")
def last_bit(right, terms):  # SUM-7
    total = right(terms)
    is_inexact = finite(total, *terms) and total != sum(map(Fraction, terms))
    return math.nextafter(total, 0) if is_inexact else total


@change("sum")
def exact_sum(right, terms, *start):  # SUM-4
    total = right(terms, *start)
    is_tame = terms and finite(total, *terms) and max(map(abs, terms)) < 1e300 and not start
    return math.fsum(terms) if is_tame else total


@change("prod")
def backward_product(right, factors, *start):  # SUM-9
    return right(factors[::-1], *start)


@change("dict_keys")
def last_key(right, a, b):  # ITEM-2
    return right(b, a) if a == b else right(a, b)


@change("set_of_two")
def one_nan(right, a, b):  # ITEM-5
    return 1 if a != a and b != b else right(a, b)


@change("max_of_two")
def nan_wins(right, a, b):  # ITEM-8
    return b if b != b else right(a, b)


@change("same_in_tuple")
def no_identity(right, x):  # ITEM-9
    return x == x


@change("from_fraction")
def convert_parts(right, a, b):  # NUM-9
    ratio = Fraction(a, b)
    return float(ratio.numerator) / float(ratio.denominator)


@change("decimal_lt")
def unordered(right, x, text):  # NUM-10
    try:
        return right(x, text)
    except decimal.InvalidOperation:
        return False


@change("dumps")
def long_json(right, x):  # JSON-1
    return "%.20E" % x if finite(x) else right(x)


@change("array_item")
def refuse_overflow(right, code, x):  # STORE-4
    item = right(code, x)
    if math.isinf(item) and not math.isinf(x):
        raise OverflowError
    return item


@change("complex_add")
def positive_zero_parts(right, a, b):  # COMPLEX-4
    return right(a, b) + 0j


@change("complex_repr")
def both_parts(right, z):  # COMPLEX-5
    return "complex(%r, %r)" % (z.real, z.imag)


@change("has_attribute")
def in_place_method(right, x, name):  # ATTR-2
    return name == "__iadd__" or right(x, name)
