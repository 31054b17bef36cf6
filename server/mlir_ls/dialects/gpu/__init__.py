"""Kernels, their launches, and what runs inside them."""

from ...api import summaries
from . import collectives, functions, launches, memory, values

__all__ = ["collectives", "functions", "launches", "memory", "values"]

summaries(
    "gpu",
    {
        "all_reduce": "Combines a value from every work item of a workgroup.",
        "alloc": "Allocates a buffer on the device.",
        "barrier": "Waits for all the work items of a workgroup.",
        "binary": "Holds the compiled objects of a GPU module.",
        "block_dim": "The number of threads in a block, along a dimension.",
        "block_id": "The block's position in the grid, along a dimension.",
        "dealloc": "Frees a buffer that gpu.alloc made.",
        "dynamic_shared_memory": "The shared memory whose size the launch gave.",
        "func": "Defines a kernel, or a function that runs on the device.",
        "global_id": "The thread's position in the whole grid, along a dimension.",
        "grid_dim": "The number of blocks in the grid, along a dimension.",
        "lane_id": "The thread's position in its subgroup.",
        "launch": "Runs its body on the device, once for each thread of a grid of blocks.",
        "launch_func": "Runs a named kernel on a grid of blocks.",
        "memcpy": "Copies one buffer into another, to or from the device.",
        "memset": "Fills a buffer with a value.",
        "module": "Holds code that is compiled for the device.",
        "printf": "Prints from the device.",
        "return": "Leaves a gpu.func with the given results.",
        "shuffle": "Exchanges a value between the lanes of a subgroup.",
        "subgroup_mma_compute": "Multiplies two matrices and adds a third, across a subgroup.",
        "subgroup_mma_load_matrix": "Reads a matrix that a subgroup holds together.",
        "subgroup_mma_store_matrix": "Writes a matrix that a subgroup holds together.",
        "subgroup_reduce": "Combines a value from every lane of a subgroup.",
        "terminator": "Ends the body of a gpu.launch.",
        "thread_id": "The thread's position in its block, along a dimension.",
        "wait": "Waits for asynchronous ops, or joins their tokens into one.",
        "warp_execute_on_lane_0": "Runs a region on one lane, spreading its vectors over the warp at the edges.",
        "yield": "Hands values from a region to the op around it.",
    },
)
