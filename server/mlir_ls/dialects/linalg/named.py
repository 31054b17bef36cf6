"""The named ops: what each computes on one set of elements, and how its loops index its operands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...api import AffineExpr, AffineMap, Dim

_WINDOWS = {"D": "dz", "H": "hy", "W": "wx"}


class Named(NamedTuple):
    function: str
    """The scalar function, as `bodies` knows it."""
    loops: str = ""
    """A letter for each loop, outermost first. With none, the op works elementwise at any rank."""
    subscripts: str = ""
    """A word for each operand, with `-` for a scalar.

    `D`, `H` and `W` slide a window: `H` is `h * stride + y * dilation`, and `D` and `W` go with `z` and `x`.
    """

    def maps(self, strides: Sequence[int] = (1, 1, 1), dilations: Sequence[int] = (1, 1, 1)) -> list[AffineMap]:
        windows = [letter for letter in self.subscripts if letter in _WINDOWS]

        def subscript(letter: str) -> AffineExpr:
            if letter not in _WINDOWS:
                return Dim(self.loops.index(letter))
            place, offset = map(subscript, _WINDOWS[letter])
            return place * strides[windows.index(letter)] + offset * dilations[windows.index(letter)]

        words = (word.strip("-") for word in self.subscripts.split())
        return [AffineMap(len(self.loops), 0, tuple(map(subscript, word))) for word in words]

    def quantized(self) -> Named:
        """The same product, with a zero point for each input."""
        left, right, output = self.subscripts.split()
        return Named("quantized_product", self.loops, f"{left} {right} - - {output}")


UNARY = ("abs", "ceil", "erf", "exp", "floor", "log", "negf", "reciprocal", "round", "rsqrt", "sqrt", "square", "tanh")

_PRODUCTS = {
    "dot": "k: k k -",
    "matvec": "mk: mk k m",
    "vecmat": "nk: k kn n",
    "matmul": "mnk: mk kn mn",
    "matmul_transpose_a": "mnk: km kn mn",
    "matmul_transpose_b": "mnk: mk nk mn",
    "batch_matmul_transpose_a": "bmnk: bkm bkn bmn",
    "batch_matmul_transpose_b": "bmnk: bmk bnk bmn",
    "mmt4d": "mnkpqr: mkpr nkqr mnpq",
    "batch_matvec": "bmk: bmk bk bm",
    "batch_vecmat": "bnk: bk bkn bn",
    "batch_matmul": "bmnk: bmk bkn bmn",
    "batch_reduce_matmul": "bmnk: bmk bkn mn",
    "batch_mmt4d": "bmnkpqr: bmkpr bnkqr bmnpq",
    "conv_1d": "wx: W x w",
    "conv_2d": "hwyx: HW yx hw",
    "conv_3d": "dhwzyx: DHW zyx dhw",
    "conv_1d_ncw_fcw": "nfwcx: ncW fcx nfw",
    "conv_1d_nwc_wcf": "nwfxc: nWc xcf nwf",
    "conv_2d_nchw_fchw": "nfhwcyx: ncHW fcyx nfhw",
    "conv_2d_nhwc_fhwc": "nhwfyxc: nHWc fyxc nhwf",
    "conv_2d_nhwc_hwcf": "nhwfyxc: nHWc yxcf nhwf",
    "conv_2d_ngchw_fgchw": "ngfhwcyx: ngcHW fgcyx ngfhw",
    "conv_2d_ngchw_gfchw": "ngfhwcyx: ngcHW gfcyx ngfhw",
    "conv_2d_nhwgc_gfhwc": "nhwgfyxc: nHWgc gfyxc nhwgf",
    "conv_3d_ncdhw_fcdhw": "nfdhwczyx: ncDHW fczyx nfdhw",
    "conv_3d_ndhwc_dhwcf": "ndhwfzyxc: nDHWc zyxcf ndhwf",
    "depthwise_conv_1d_ncw_cw": "nwcx: ncW cx ncw",
    "depthwise_conv_1d_nwc_wc": "nwcx: nWc xc nwc",
    "depthwise_conv_1d_nwc_wcm": "nwcmx: nWc xcm nwcm",
    "depthwise_conv_2d_nchw_chw": "nhwcyx: ncHW cyx nchw",
    "depthwise_conv_2d_nhwc_hwc": "nhwcyx: nHWc yxc nhwc",
    "depthwise_conv_2d_nhwc_hwcm": "nhwcmyx: nHWc yxcm nhwcm",
    "depthwise_conv_3d_ncdhw_cdhw": "ndhwzyxc: ncDHW czyx ncdhw",
    "depthwise_conv_3d_ndhwc_dhwc": "ndhwzyxc: nDHWc zyxc ndhwc",
    "depthwise_conv_3d_ndhwc_dhwcm": "ndhwmzyxc: nDHWc zyxcm ndhwcm",
}
_QUANTIZED_CONVOLUTIONS = (
    "conv_2d_nchw_fchw",
    "conv_2d_ngchw_gfchw",
    "conv_2d_nhwc_fhwc",
    "conv_2d_nhwc_hwcf",
    "conv_2d_nhwgc_gfhwc",
    "conv_3d_ndhwc_dhwcf",
    "depthwise_conv_2d_nhwc_hwc",
    "depthwise_conv_2d_nhwc_hwcm",
)
_POOLINGS = {
    "ncw": ("ncwx: ncW x ncw", "sum max"),
    "nwc": ("nwcx: nWc x nwc", "sum max min max_unsigned min_unsigned"),
    "nchw": ("nchwyx: ncHW yx nchw", "sum max"),
    "nhwc": ("nhwcyx: nHWc yx nhwc", "sum max min max_unsigned min_unsigned"),
    "ndhwc": ("ndhwczyx: nDHWc zyx ndhwc", "sum max min"),
}
_FUNCTIONS = {"sum": "add", "max": "max_signed", "min": "min_signed"}


def _table() -> dict[str, Named]:
    elementwise = (*UNARY, "add", "sub", "mul", "div", "div_unsigned", "max", "min", "powf", "select", "copy", "fill")
    table = {name: Named(_FUNCTIONS.get(name, name)) for name in elementwise}
    table |= {name: Named("product", *nest.split(": ")) for name, nest in _PRODUCTS.items()}
    table |= {f"{name}_q": table[name].quantized() for name in _QUANTIZED_CONVOLUTIONS}
    table |= {f"quantized_{name}": table[name].quantized() for name in ("matmul", "batch_matmul")}
    for layout, (nest, kinds) in _POOLINGS.items():
        for kind in kinds.split():
            table[f"pooling_{layout}_{kind}"] = Named(f"pool_{_FUNCTIONS.get(kind, kind)}", *nest.split(": "))
    table["fill_rng_2d"] = Named("random", "mn", "- - - mn")
    return {f"linalg.{name}": named for name, named in table.items()}


NAMED = _table()
