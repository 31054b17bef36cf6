"""How upstream's `custom<…>` directives are spelt, which a format does not say."""

from __future__ import annotations

import re

from ...ods.model.definitions import OpDefinition
from ...ods.model.formats import Custom, Literal, variables

_USAGES = {
    "AccVar": "accPtr(%$1 : type($1))",
    "AllReduceOperation": "$$1",
    "AsyncDependencies": "async? [%$2…]?",
    "AttributesOp": '{"name" = %$1, …}?',
    "AwaitResultType": "type($1)",
    "CaptureType": "(ByRef | ByCopy | This | VLAType)",
    "ClauseAttr": "$$1",
    "ContinuousTileSizeTypes": "(type($1)) -> type($2)",
    "CreateOperationOpAttributes": '{"name" = %$1, …}?',
    "CreateOperationOpResults": "(-> (%$1… : types))?",
    "DynamicIndexList": "[%$1…]",
    "ElseRegion": "(else {$1})?",
    "EmitCFieldOpTypeAndInitialValue": "type (= value)?",
    "EmitCGlobalOpTypeAndInitialValue": "type (= value)?",
    "ForeachMatchSymbols": "@matcher -> @action, …",
    "GEPIndices": "%$1…",
    "GlobalMemrefOpTypeAndInitialValue": "type (= value)?",
    "ImageOperands": '["$1"]?',
    "IndirectBrOpSucessors": "[^$2, …]",
    "InsertExtractValueElementType": "",
    "LLVMLinkage": "linkage?",
    "LaunchDimType": "(: type)?",
    "LaunchFuncOperands": "args(%$1 : type, …)?",
    "LevelRange": "level (to level)?",
    "LoopTransformClis": "(%$1…)? <- (%$2…)",
    "MultitileSizesTypes": "(type($1)) -> type($2)",
    "MNKDimensionList": "MxNxK",
    "NamedValueList": "(name: %$1, …)",
    "NamedValueListWithVariadicity": "(name: variadicity? %$1, …)",
    "OffloadingHandler": "(<handler>)?",
    "OperationOpAttributes": '{"name" = %$1, …}?',
    "OptionalDynamicIndexList": "[%$1…]?",
    "RangeType": ": type($2)",
    "ResultsValueType": "(-> type($2))?",
    "SemiFunctionType": "(type($1)) -> type($2)",
    "SequenceOpOperands": "(%$1 (, %$2…)? : types)?",
    "ShuffleType": "",
    "SwitchCases": "(case n {$2})*",
    "SymbolVisibility": "(public | private | nested)",
    "TokenOrdering": "ordering(%$1… -> type($2))",
    "TypedInitialValue": "((value))? : type",
    "Var": "varPtr(%$1",
    "VarPtrType": "type($1))",
    "VariableOpTypeOrInitialValue": "(: type | = value)",
    "cf.SwitchOpCases": "default: ^$2 (, n: ^$5)*",
    "llvm.SwitchOpCases": "[n: ^$3, …]",
    "spirv.SwitchOpCases": "default: ^$2 (, n: ^$5)*",
}
"""By name, with the dialect where they differ. `$1` is the name of the first variable; the rest is as in a usage."""


def directive_usage(definition: OpDefinition, directive: Custom) -> str | None:
    """None if it is not known, as for a project's own directive that shares a name with one of upstream's."""
    dialect, name = definition.dialect.name, directive.name
    template = _USAGES.get(f"{dialect}.{name}", _USAGES.get(name))
    if template is None or not any(
        (owner, name) in definition.dialect.hooks.directives for owner in (dialect, "builtin")
    ):
        return None
    names = dict(enumerate(dict.fromkeys(variables(directive)), 1))
    usage = re.sub(r"\$(\d)", lambda number: names.get(int(number[1]), "value"), template)
    is_round = any(isinstance(each, Literal) and each.text.endswith("Paren") for each in directive.arguments)
    return usage.replace("[", "(").replace("]", ")") if is_round else usage
