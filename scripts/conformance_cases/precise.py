"""Fractions for everything: exact where the result is rational, 640 bits where it is not."""

import struct
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

import mpmath  # type: ignore[import-untyped, unused-ignore]

mpmath.mp.prec = 640

Vector = Sequence[Fraction]


def _via_mpmath(function: Callable[..., object]) -> Callable[..., Fraction]:
    def call(*arguments: Fraction) -> Fraction:
        wide = (mpmath.mpf(x.numerator) / x.denominator for x in arguments)
        value = mpmath.mpf(function(*wide))
        size: Fraction = int(value.man) * Fraction(2) ** int(value.exp)
        return -size if value < 0 else size

    return call


sqrt, exp, sin, cos, atan2 = map(
    _via_mpmath, (mpmath.sqrt, mpmath.exp, mpmath.sin, mpmath.cos, mpmath.atan2)
)
ZERO, ONE = Fraction(0), Fraction(1)
PI = atan2(ZERO, -ONE)


def f32(value: float | Fraction) -> float:
    """The nearest f32."""
    return float(struct.unpack("f", struct.pack("f", float(value)))[0])


def exact(numbers: Iterable[float]) -> list[Fraction]:
    return [Fraction(number) for number in numbers]


def dot(a: Vector, b: Vector) -> Fraction:
    return sum((x * y for x, y in zip(a, b, strict=True)), ZERO)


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
