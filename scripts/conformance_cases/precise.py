"""Fractions for everything: exact where the result is rational, 640 bits where it is not."""

import struct
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

import gmpy2  # type: ignore[import-untyped, import-not-found, unused-ignore]

if TYPE_CHECKING:
    from fractions import Fraction as Fraction  # noqa: PLC0414
else:
    # GMP's fractions behave like Python's and are many times faster, but they have no type stubs.
    Fraction = gmpy2.mpq

gmpy2.get_context().precision = 640

Vector = Sequence[Fraction]
Answer = Vector | None


def _via_mpfr(function: Callable[..., float]) -> Callable[..., Fraction]:
    return lambda *arguments: Fraction(function(*map(gmpy2.mpfr, arguments)))


sqrt, exp, log, sin, cos, acos, atan2 = map(
    _via_mpfr, (gmpy2.sqrt, gmpy2.exp, gmpy2.log, gmpy2.sin, gmpy2.cos, gmpy2.acos, gmpy2.atan2)
)
ZERO, ONE = Fraction(0), Fraction(1)
PI = atan2(ZERO, -ONE)
LARGEST = 3.4028234663852886e38


def f32(value: float | Fraction) -> float:
    """The nearest f32."""
    return float(struct.unpack("f", struct.pack("f", float(value)))[0])


def exact(numbers: Iterable[float]) -> list[Fraction]:
    return [Fraction(number) for number in numbers]


def rounded(numbers: Iterable[float | Fraction]) -> list[float]:
    return [f32(number) for number in numbers]


def largest(numbers: Iterable[Fraction]) -> Fraction:
    return max(map(abs, numbers))


def dot(a: Vector, b: Vector) -> Fraction:
    return sum([x * y for x, y in zip(a, b, strict=True)], ZERO)


def add(a: Vector, b: Vector) -> list[Fraction]:
    return [x + y for x, y in zip(a, b, strict=True)]


def sub(a: Vector, b: Vector) -> list[Fraction]:
    return [x - y for x, y in zip(a, b, strict=True)]


def scale(a: Vector, factor: Fraction) -> list[Fraction]:
    return [x * factor for x in a]


def length(a: Vector) -> Fraction:
    return sqrt(dot(a, a))


def unit(a: Vector) -> list[Fraction]:
    return scale(a, 1 / length(a))


def cross2(a: Vector, b: Vector) -> Fraction:
    return a[0] * b[1] - a[1] * b[0]


def cross3(a: Vector, b: Vector) -> list[Fraction]:
    return [a[i] * b[j] - a[j] * b[i] for i, j in ((1, 2), (2, 0), (0, 1))]
