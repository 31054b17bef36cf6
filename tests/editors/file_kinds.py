"""What both editors must take for MLIR, and what not: an extension, a text, and whether it is."""

FILES = [
    (".ttgir", "anything", True),
    (".cir", "", True),
    (".fir", "// A comment\r\n\r\n  func.func @f()", True),
    (".fir", "%0 = d.op", True),
    (".fir", "#map = 1", True),
    (".cir", "!s32i = !cir.int<s, 32>", True),
    (".cir", '"builtin.module"() ({', True),
    (".fir", "module {", True),
    (".cir", "module @m {", True),
    (".fir", "module attributes {} {", True),
    (".fir", "func @f()", True),
    (".fir", "{-#", True),
    (".fir", "FIRRTL version 4.0.0\ncircuit Chip :\n", False),
    (".fir", "// A comment\nmodule Chip :\n  a.b <= c\n", False),
    (".cir", "* Amplifier\n.model n nmos\n", False),
    (".cir", ".title Amplifier\n", False),
    (".txt", "module {", False),
]
