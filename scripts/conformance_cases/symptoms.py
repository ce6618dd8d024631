"""For each kind of trap, one sentence: how it shows in a game, and the guard against it."""

TOPICS = {
    "lerp-ends": (
        "A tween stops beside its target and an equality test never fires; "
        "interpolate from the nearer end."
    ),
    "lerp-still": (
        "A value that should hold still jitters or overflows; "
        "interpolate from the nearer end, in f64."
    ),
    "frame-rate": (
        "The camera lags at one frame rate and overshoots at another; "
        "use exp(-rate * dt), not rate * dt."
    ),
    "modulus-returned": (
        "A wrapped index lands one past the end of the map; "
        "return 0 when the result equals the modulus."
    ),
    "tile-border": (
        "Tiles left of or above the origin are off by one; "
        "use floor, with no cast and no subtraction of 1."
    ),
    "tile-rounding": (
        "A body just short of a border is put in the next tile; divide in f64 before the floor."
    ),
    "many-turns": (
        "The angle of a wheel that has spun for long stays out of range; "
        "take a remainder, not one turn off."
    ),
    "long-way": (
        "A turret spins the long way round or an angle grows for ever; "
        "wrap every result into (-pi, pi]."
    ),
    "square-underflow": (
        "A very short vector gets a wrong length or NaN; divide by its largest component first."
    ),
    "square-overflow": (
        "A very long vector collapses to zero or becomes infinite; "
        "divide by its largest component first."
    ),
    "short-vector": (
        "Slow movement loses its direction to a fixed epsilon; test for exactly zero instead."
    ),
    "zero-axis": (
        "NaN spreads through positions when two objects coincide; test the axis for zero first."
    ),
    "acos-ends": (
        "An aim that is dead on or dead opposite gives NaN or twitches; "
        "use atan2(cross, dot), not acos."
    ),
    "small-scale": (
        "A small object cannot be picked because its matrix counts as singular; "
        "use no fixed determinant threshold."
    ),
    "singular": (
        "An object scaled to zero vanishes with its children or fills them with NaN; "
        "test the determinant first."
    ),
    "far-origin": (
        "Directions wobble far from the origin; "
        "multiply with w = 0 and do not subtract two moved points."
    ),
    "quat-acos": (
        "Equal rotations never compare as equal and small turns are lost; "
        "use atan2 on the relative rotation."
    ),
    "slerp-equal": (
        "A still bone turns to NaN, or spins between q and -q; "
        "flip by the dot's sign and blend linearly when close."
    ),
    "opposite": (
        "A character told to turn right round vanishes or faces askew; "
        "pick an axis at right angles for opposite vectors."
    ),
    "nearly-parallel": (
        "Slow turns are dropped and then snap; "
        "build the rotation from the cross product with no threshold."
    ),
    "eye-offset": (
        "A guard away from the origin sees behind its back; "
        "test the offset from the eye, not the position."
    ),
    "wide-cone": (
        "A cone wider than a half plane is blind where it should see; "
        "keep the cosine's sign when squaring."
    ),
    "near-collinear": (
        "A point slips between two triangles or a hull turns inside out; "
        "use an exact orientation test."
    ),
    "no-corner-inside": (
        "Crossed or equal boxes pass through each other; compare intervals, not corners."
    ),
    "tunnelling": (
        "A fast bullet passes through a thin wall; sweep the move instead of testing where it ends."
    ),
    "zero-component": (
        "A ray or move along an axis gives NaN from 0 times infinity; "
        "treat a zero component as its own case."
    ),
    "far-circle": (
        "A long shot misses a small target or lands off it; "
        "solve from the closest point, not from b*b - 4*a*c."
    ),
    "level-segment": (
        "Shots pass through level walls when the rounded point falls off them; "
        "test the parameters, not the point."
    ),
    "touching-ends": (
        "Light leaks through the joint of two walls; treat both ends alike, whatever their order."
    ),
    "collinear": (
        "Walls that run along each other do not meet; handle a zero divisor as its own case."
    ),
    "parallel": (
        "Parallel capsules or a capsule of no length give NaN or a wrong gap; "
        "fall back to the ends' distances."
    ),
}
