"""Mathematical functions. Their definitions say all that there is to check."""

from ..api import summaries

_FUNCTIONS = {
    "acos": "arc cosine",
    "acosh": "inverse hyperbolic cosine",
    "asin": "arc sine",
    "asinh": "inverse hyperbolic sine",
    "atan": "arc tangent",
    "atanh": "inverse hyperbolic tangent",
    "cbrt": "cube root",
    "cos": "cosine",
    "cosh": "hyperbolic cosine",
    "erf": "error function",
    "erfc": "complementary error function",
    "log": "natural logarithm",
    "log10": "logarithm to base 10",
    "log2": "logarithm to base 2",
    "rsqrt": "reciprocal of the square root",
    "sin": "sine",
    "sincos": "sine and the cosine",
    "sinh": "hyperbolic sine",
    "sqrt": "square root",
    "tan": "tangent",
    "tanh": "hyperbolic tangent",
}

summaries("math", {mnemonic: f"The {function} of a float." for mnemonic, function in _FUNCTIONS.items()})
summaries(
    "math",
    {
        "absf": "The magnitude of a float.",
        "absi": "The magnitude of a signed integer.",
        "atan2": "The angle of the point with the given y and x.",
        "ceil": "Rounds a float up.",
        "clampf": "Limits a float to a range.",
        "copysign": "The first float's magnitude with the second's sign.",
        "ctlz": "Counts an integer's leading zero bits.",
        "ctpop": "Counts an integer's one bits.",
        "cttz": "Counts an integer's trailing zero bits.",
        "exp": "Raises e to a float's power.",
        "exp2": "Raises 2 to a float's power.",
        "expm1": "Raises e to a float's power and subtracts 1, precisely near zero.",
        "floor": "Rounds a float down.",
        "fma": "Multiplies two floats and adds a third, rounding once.",
        "fpowi": "Raises a float to an integer's power.",
        "ipowi": "Raises an integer to an integer's power.",
        "isfinite": "Whether a float is neither infinite nor NaN.",
        "isinf": "Whether a float is infinite.",
        "isnan": "Whether a float is NaN.",
        "isnormal": "Whether a float is finite, and neither zero nor subnormal.",
        "log1p": "The natural logarithm of 1 plus a float, precise near zero.",
        "powf": "Raises a float to a float's power.",
        "round": "Rounds a float to the nearest whole one, halves away from zero.",
        "roundeven": "Rounds a float to the nearest whole one, halves to even.",
        "trunc": "Rounds a float towards zero.",
    },
)
