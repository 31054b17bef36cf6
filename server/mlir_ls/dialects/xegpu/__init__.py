"""Tiles, matrix products and barriers on Intel's Xe GPUs."""

from ...api import define_op, summaries
from . import blocks, descriptors, layouts, matrices, scattered

__all__ = ["blocks", "descriptors", "layouts", "matrices", "scattered"]

for _mnemonic in ("load", "load_nd", "prefetch", "prefetch_nd", "store", "store_nd"):
    define_op(f"xegpu.{_mnemonic}", more_traits=["ParsesOwnProperties"])

summaries(
    "xegpu",
    {
        "alloc_nbarrier": "Reserves a number of named barriers.",
        "atomic_rmw": "Atomically combines values with those in memory, and gives the old ones.",
        "convert_layout": "Shares a vector out anew, from one layout to another.",
        "create_mem_desc": "Views shared local memory as a matrix.",
        "create_nd_tdesc": "Describes a rectangular tile of memory.",
        "create_tdesc": "Describes chunks of memory at scattered offsets.",
        "dpas": "Multiplies two matrices, and adds an optional third.",
        "fence": "Orders the accesses to one kind of memory within a scope.",
        "init_nbarrier": "Sets up a named barrier for a number of threads.",
        "load": "Gathers a chunk for each lane whose mask is set.",
        "load_matrix": "Reads part of a matrix in shared local memory.",
        "load_nd": "Reads a tile, and may transpose or pack it.",
        "nbarrier_arrive": "Signals that this thread has come to a named barrier.",
        "nbarrier_wait": "Waits until all threads have come to a named barrier.",
        "prefetch": "Brings scattered chunks into the cache.",
        "prefetch_nd": "Brings a tile into the cache.",
        "store": "Scatters a chunk for each lane whose mask is set.",
        "store_matrix": "Writes part of a matrix in shared local memory.",
        "store_nd": "Writes a tile.",
        "update_nd_offset": "Moves a tile's descriptor by some elements in each dimension.",
        "update_offset": "Moves each of a scattered descriptor's offsets.",
    },
)
