"""Starting work on the device."""

from __future__ import annotations

from ...api import (
    INDEX,
    UNIT,
    Argument,
    Op,
    OpParser,
    Problems,
    SymbolRefAttr,
    advised,
    attribute_invariant,
    directive,
    invariant,
    make_type,
    syntax,
)
from ..shared.control_flow import terminators
from ..shared.functions import function_type
from ..shared.gpu_targets import nvidia_chips, sm_version
from ..shared.parsing import set_typed_operands, typed_use
from .functions import is_kernel, parse_attributions, verify_attributions, workgroup_count

_CONTAINER = "gpu.container_module"
_CLUSTER_SIZES = ("clusterSizeX", "clusterSizeY", "clusterSizeZ")
_IDS_AND_SIZES = 6
"""How many arguments a launch's body has for each of blocks, threads and clusters."""


@directive("gpu", "AsyncDependencies")
def parse_async_dependencies(op: OpParser, token: str, dependencies: str) -> None:
    """`async [%a, %b]`, either half of which may be left out."""
    if op.at("async") and not op.result_count:
        op.fail("needs to be named when marked 'async'")
    op.set_types(token, [make_type("gpu.async.token")] if op.accept("async") else [])
    op.set_operands(dependencies, op.uses("[") if op.at("[") else [])


def _parse_level(op: OpParser, keyword: str, group: str) -> tuple[list[Argument], list[Argument]]:
    """`blocks(%x, %y, %z) in (%sx = %a, %sy = %b, %sz = %c)`: the names of the ids and of the sizes."""
    op.expect(keyword)
    # The compiler does not count them: it ignores any beyond three, and leaves those that are missing without a name.
    ids = op.delimited("(", op.argument, " in operand list")[:3]
    op.expect("in")
    sizes = []
    for separator, axis in zip("(,,", "XYZ"):
        op.expect(separator)
        sizes.append(op.argument())
        op.expect("=")
        op.operand(f"{group}{axis}")
    op.expect(")")
    for argument in ids + sizes:
        argument.type = INDEX
    return ids, sizes


@syntax(
    "gpu.launch",
    usage="async? [%tokens]? (clusters(…) in (…))? "
    "blocks(%bx, %by, %bz) in (%grid_x = %gx, %grid_y = %gy, %grid_z = %gz) "
    "threads(%tx, %ty, %tz) in (%block_x = %sx, %block_y = %sy, %block_z = %sz) "
    "(dynamic_shared_memory_size %n)? module(@name)? function(@name)? workgroup(…)? private(…)? {body} {…}?",
)
def parse_launch(op: OpParser) -> None:
    parse_async_dependencies(op, "asyncToken", "asyncDependencies")
    cluster_ids, cluster_sizes = _parse_level(op, "clusters", "clusterSize") if op.at("clusters") else ([], [])
    block_ids, grid_sizes = _parse_level(op, "blocks", "gridSize")
    thread_ids, block_sizes = _parse_level(op, "threads", "blockSize")
    if op.accept("dynamic_shared_memory_size"):
        op.operand("dynamicSharedMemorySize")
    for name in ("module", "function"):
        if op.accept(name):
            op.expect("(")
            op.attributes[name] = op.attribute_of_class("FlatSymbolRefAttr", op.definition.dialect)
            op.expect(")")
    attributions = parse_attributions(op)
    ids, sizes = block_ids + thread_ids + cluster_ids, grid_sizes + block_sizes + cluster_sizes
    if block_ids and len(sizes) - len(ids) > 1:
        op.reject(advised("region entry argument '' is already in use", "each list of ids needs 3 names"), op.name_span)
    arguments = block_ids + thread_ids + grid_sizes + block_sizes + cluster_ids + cluster_sizes + attributions
    op.region(arguments if block_ids else [])  # If the first has no name, the block's label declares them all.
    op.optional_attributes()


@invariant("gpu.launch")
def has_all_cluster_sizes_or_none(op: Op) -> Problems:
    if len({len(op.types(name)) for name in _CLUSTER_SIZES}) > 1:
        yield op.error("cluster size must be all present")


@invariant("gpu.launch", late=True)
def body_takes_ids_sizes_and_attributions(op: Op) -> Problems:
    types, count = op.region().argument_types, _IDS_AND_SIZES * (3 if op.types("clusterSizeX") else 2)
    has_nameless_id = not op.is_generic and len(types) >= count - 1 and types[:count] != [INDEX] * count
    if op.region().is_empty or has_nameless_id:
        return
    if len(types) < 2 * _IDS_AND_SIZES + workgroup_count(op):
        yield op.error("unexpected number of region arguments")
    yield from verify_attributions(op, types[count:])


@invariant("gpu.launch", late=True)
def body_leaves_by_its_own_terminator(op: Op) -> Problems:
    for last in terminators(op.region()):
        if not last.successor_count and not last.is_a("gpu.terminator"):
            message = "expected 'gpu.terminator' or a terminator with successors"
            yield last.plain_error(message, note=(op, "in 'gpu.launch' body region"))


@directive("gpu", "LaunchDimType")
def parse_size_type(op: OpParser, grid_size: str, _: str, *cluster_sizes: str) -> None:
    type = op.colon_type() if op.at(":") else INDEX
    for name in (grid_size, *cluster_sizes):
        op.set_types(name, type)


@directive("gpu", "LaunchFuncOperands")
def parse_kernel_operands(op: OpParser, name: str, _: str) -> None:
    """`args(%a : i32, %b : f32)`"""
    if op.accept("args"):
        set_typed_operands(op, name, op.delimited("(", lambda: typed_use(op), " in argument list"))


@invariant("gpu.module")
def targets_no_ancient_chip(op: Op) -> Problems:
    if any(sm_version(chip) < 20 for chip in nvidia_chips(op)):
        yield op.plain_error("Minimum NVVM target SM version is sm_20")


def _is_container(module: Op) -> bool:
    return module.attributes.get(_CONTAINER) is UNIT


@attribute_invariant(_CONTAINER)
def marks_a_module(op: Op) -> Problems:
    if _is_container(op) and not op.is_a("builtin.module"):
        yield op.plain_error(f"expected '{_CONTAINER}' attribute to be attached to 'builtin.module'")


@invariant("gpu.launch_func")
def names_a_kernel(op: Op) -> Problems:
    """The compiler checks only the launches that stand directly in one of the container's functions."""
    module = op.parent and op.parent.parent
    if not module or not module.is_a("builtin.module") or not _is_container(module):
        return
    symbol = op.attribute("kernel", SymbolRefAttr)
    container = module.lookup_inside(symbol.root)
    if container is None:
        yield op.symbol_error(f"kernel container '{symbol.root}' is undefined", symbol.root)
    elif container.is_a("gpu.binary"):
        return
    elif not container.is_a("gpu.module"):
        yield op.error(f"kernel module '{symbol.root}' is undefined", note=(container, "this is no gpu.module"))
    elif kernel := module.lookup_inside(symbol):
        yield from _verify_kernel(op, symbol, kernel)
    else:
        if op.release >= 22:
            yield op.symbol_error(f"kernel function '{symbol}' is undefined", symbol)


def _verify_kernel(op: Op, symbol: SymbolRefAttr, kernel: Op) -> Problems:
    note = kernel, "see the kernel definition here"
    if not kernel.has_trait("FunctionOpInterface"):
        yield op.error(f"referenced kernel '{symbol}' is not a function", note=note)
    if not is_kernel(kernel):
        yield op.error("kernel function is missing the 'gpu.kernel' attribute", note=note)
    if not kernel.is_a("gpu.func"):
        return  # Its types may have been lowered already.
    operands, inputs = op.values("kernelOperands"), function_type(kernel).inputs
    if len(operands) != len(inputs):
        yield op.error(f"got {len(operands)} kernel operands but expected {len(inputs)}", note=note)
    for position, (operand, wanted) in enumerate(zip(operands, inputs)):
        if operand.type != wanted:
            yield op.error(f"type of function argument {position} does not match", operand, note)


@invariant("gpu.launch_func")
def stands_in_a_container(op: Op) -> Problems:
    module = op.enclosing("builtin.module")
    if module and not _is_container(module):
        yield op.error(f"expected the closest surrounding module to have the '{_CONTAINER}' attribute")


@invariant("gpu.launch_func")
def cluster_sizes_are_alike(op: Op) -> Problems:
    x, y, z = map(op.type, _CLUSTER_SIZES)
    if x != y or x != z:
        yield op.error("expects types of the cluster dimensions must be the same")
