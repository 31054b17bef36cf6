"""Structured control flow."""

from ...api import summaries
from . import conditionals, loops, meanings, parallel

__all__ = ["conditionals", "loops", "meanings", "parallel"]

summaries(
    "scf",
    {
        "condition": "Goes on to a while loop's body if the condition holds, and else leaves the loop.",
        "execute_region": "Runs a region of any number of blocks once.",
        "for": "Loops from a lower to an upper bound by a step, carrying values from one iteration to the next.",
        "forall": "Runs its body once for each point of a grid, all in parallel.",
        "forall.in_parallel": "Ends a forall with the writes by which each thread adds to the results.",
        "if": "Runs the first region if the condition holds, and else the second.",
        "index_switch": "Runs the region whose case equals the index, and else the default.",
        "parallel": "A nest of loops whose iterations may run in any order, with optional reductions.",
        "reduce": "Ends a parallel loop's body, and says how to combine each iteration's values.",
        "reduce.return": "Gives the result of one step of a reduction.",
        "while": "Loops by turns through a region that tests and a region that works.",
        "yield": "Hands values from a region to the op around it.",
    },
)
