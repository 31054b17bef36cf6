"""Scripts that transform other IR, with the ops that upstream's extensions add to them."""

from ...api import accept_unknown_ops, define_op, reject_unknown_values, summaries
from . import attributes, control_flow, extensions, handles, matchers, patterns, sequences, structured, tuning

__all__ = [
    "attributes",
    "control_flow",
    "extensions",
    "handles",
    "matchers",
    "patterns",
    "sequences",
    "structured",
    "tuning",
]

accept_unknown_ops("transform", in_custom_form=True)
reject_unknown_values("!transform", "unknown type mnemonic: {}")
# Its record names a default dialect, but it lacks the interface through which the compiler would ask.
define_op("transform.foreach", default_dialect="")

summaries(
    "transform",
    {
        "alternatives": "Tries each region in turn, undoing its changes if it fails, until one succeeds.",
        "annotate": "Puts an attribute on each of the payload ops.",
        "apply_conversion_patterns": "Runs a dialect conversion with the listed patterns inside the payload ops.",
        "apply_cse": "Merges common subexpressions inside the payload ops.",
        "apply_dce": "Erases dead code inside the payload ops.",
        "apply_licm": "Hoists invariant code out of the payload loops.",
        "apply_patterns": "Greedily applies the listed rewrite patterns inside the payload ops.",
        "apply_registered_pass": "Runs a pass or a pipeline, by name, on the payload ops.",
        "cast": "Gives a handle to the same ops under another type.",
        "collect_matching": "Gathers what a matcher yields for each nested op that it accepts.",
        "foreach": "Runs its body once for each element of the handles.",
        "foreach_match": "Walks the payload, and runs on each op the action of the first matcher that accepts it.",
        "get_consumers_of_result": "Gives the ops that use one result of the payload op.",
        "get_defining_op": "Gives the ops that define the payload values.",
        "get_operand": "Gives the payload ops' operands in the listed positions.",
        "get_parent_op": "Gives each payload op's nearest ancestor that meets the conditions.",
        "get_producer_of_operand": "Gives the op that defines one operand of each payload op.",
        "get_result": "Gives the payload ops' results in the listed positions.",
        "get_type": "Gives the types of the payload values.",
        "include": "Runs a named sequence.",
        "match.operation_name": "Succeeds if the payload op has one of the names.",
        "match.param.cmpi": "Succeeds if two integer parameters compare as asked.",
        "match.structured": "Succeeds if the payload op is a structured op that passes the tests in the body.",
        "merge_handles": "Joins several handles into one.",
        "named_sequence": "Defines a sequence of transforms that others can run by name.",
        "num_associations": "Counts what a handle points to.",
        "param.constant": "Makes a parameter of an attribute.",
        "print": "Prints the payload ops.",
        "replicate": "Repeats each handle's contents once for each op in the first.",
        "select": "Keeps the payload ops that have the given name.",
        "sequence": "Runs the transforms in its body in order.",
        "split_handle": "Gives a handle of its own to each element of a handle.",
        "structured.fuse": "Tiles the payload ops, and fuses their producers into the new loops.",
        "structured.fuse_into_containing_op": "Moves a producer into an op that uses it, tiling it to fit.",
        "structured.generalize": "Rewrites named linalg ops as linalg.generic.",
        "structured.match": "Finds the nested ops that have the given names, interface or attributes.",
        "structured.pack": "Rearranges a linalg op's operands into tiles of the given sizes.",
        "structured.pad": "Pads a linalg op's operands to static sizes.",
        "structured.tile_using_for": "Tiles the payload ops into nests of scf.for.",
        "structured.tile_using_forall": "Tiles the payload ops into an scf.forall.",
        "structured.vectorize": "Rewrites the payload ops with vectors, masked to the given sizes.",
        "verify": "Runs the verifier on the payload ops.",
        "with_pdl_patterns": "Makes PDL patterns available to the transforms in its body.",
        "yield": "Hands handles from a region to the op around it.",
    },
)
