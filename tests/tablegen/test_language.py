"""Each case is put to llvm-tblgen as well."""
# ruff: noqa: E501

import pytest

from tablegen.judge import assert_agrees, read, tblgen

PRELUDE = "def op; def other; class Base<int n = 0> { int v = n; } def one : Base<1>; def two : Base<2>;\n"

VALUES = {
    "int": [
        "!add(1, 2, 0x10, 0b11)", "!sub(1, +3)", "!mul(-2, 3, 4)", "!div(-7, 2)", "!and(12, 10)", "!or(1, 2, 8)",
        "!xor(5, 1)", "!not(3)", "!shl(1, 63)", "!sra(-8, 1)", "!srl(-8, 60)", "!logtwo(9)", "0xFFFFFFFFFFFFFFFF",
        '!size("é")', "!size([1, 2])", "!size((op 1, 2))", '!empty("")', "!empty((op))", "!head([4, 5])",
        '!find("abcb", "b")', '!find("abcb", "b", 2)', '!find("a", "z")', "!foldl(0, [1, 2, 3], a, b, !sub(b, a))",
        "!cond(false: 1, !eq(1, 1): 2, true: 3)", "!if(0, 1, 2)", "!eq(one, one)", "!ne(one, two)", "!eq(0b11, 3)",
        '!lt("a", "b")', "!le(2, 2)", "!gt(1, 2)", "!ge(-1, 0)", "!eq(Base<1>, Base<1>)", "!isa<Base>(one)",
        "!isa<Base>(op)", '!isa<string>("a")', '!isa<int>("a")', '!exists<Base>("one")', '!exists<Base>("op")',
        '!exists<Base>("none")', "!initialized(?)", "!initialized(1)", '!match("abc", "^a[[:alpha:]]c$")',
        '!cast<Base>("t" # "wo").v', "Base<n = 4>.v", "Base<>.v", "!tail([1, 2, 3])[1]", "!cast<int>(0b101)", "{1, 0, 1}",
        '!getdagarg<int>((op 1:$a, 2:$b), "b")', '!getdagarg<int>((op "s"), 0)', "13{3-2}", "13{0...2}", "?",
    ],
    "string": [
        r'"a\t\"b\\" "c\n"', '[{ a "b" \\n }]', '"a" # 1 # one # word', '"a" #', '!strconcat("a", "b", "c")',
        '!interleave([1, 2], ", ")', '!interleave([]<string>, "-")', '!subst("a", "bb", "banana")', '!toupper("aé")',
        '!tolower("AB")', '!substr("abcdef", 2)', '!substr("abcdef", 1, 3)', "!cast<string>(one)", "!cast<string>(-5)",
        "!getdagname((op 1:$a), 0)", "!getdagname((op 1), 0)", "!getdagopname((op:$n))", "!repr([1, 2])", '!repr("a")',
        "!repr((op 1:$a, ?:$b))", "!repr(0b10)", "!repr(one)", '"x" # Base<3>.v', '"x" # true',
    ],
    "list<int>": [
        "[1, 2,]", "[1] # [2] # [3]", "!listconcat([1], [], [2])", "!listsplat(7, 3)", "!listremove([1, 2, 1], [1])",
        "!listflatten([[1], [2, 3]])", "!tail([1, 2])", "!range(3)", "!range(1, 7, 2)", "!range(5, 1, -2)",
        '!range(["a", "b"])', "!foreach(x, [one, two], x.v)", "!filter(x, [1, 2, 3], !gt(x, 1))", "[4, 5, 6][2...0]",
        "[4, 5, 6][0-1, 2]", "[4, 5, 6][1,]", "[4, 5, 6][[0, 2]]", "[1, ?]", "[3]<int>",
        "!foreach(x, [1, 2], !foldl(x, [10, 20], a, y, !add(a, y)))",
    ],
    "list<Base>": ["!instances<Base>()", '!instances<Base>("^t")', "[!subst(one, two, one), !subst(one, two, Base<5>)]"],
    "bits<4>": ["5", "-1", "{1, ?, 0b01}", "0b1010", "0xF3{7-4}", "0b1100{0-3}", "?"],
    "bit": ["true", "0b1", "5{2}"],
    "dag": [
        "(op)", "(op:$n 1, $a, ?:$b, (other 1, [1]:$c))", "!con((op 1:$a), (op 2))", '!dag(op, [1, 2], ["a", "b"])',
        '!dag(op, ?, ["a"])', "!setdagop((op 1), other)", "!setdagop((op:$n 1), other)", "!setdagarg((op 1:$a), 0, 2)",
        '!setdagname((op 1:$a), "a", "b")', '!setdagopname((op 1), "n")', "(!getdagop((other 1)) 2)",
        "!foreach(x, (op one, (op two, one)), !subst(one, two, x))", "(Base<1> 2)", "!con((op:$a 1), (op:$b 2))",
    ],
}  # fmt: skip

PROGRAMS = {
    "late binding": "class A { int a = 1; int b = !add(a, 1); } def X : A { let a = 5; } def Y : A;",
    "defaults": 'class A<int a, int b = !add(a, 1), string c = "c" # b> { string s = c; } def X : A<1>; def Y : A<1, c = "z">;',
    "later parents win": "class A { int a = 1; } class B { int a = ?; } def X : A, B; def Y : B, A { int a; }",
    "a field as an argument": "class A { int a = 1; } class B<int n> { int b = n; } def X : A, B<a> { let a = 2; }",
    "a field hides an argument": "class A { int n = 1; } class B<int n> : A { int m = n; } def X : B<2>;",
    "an argument hides a global": "defvar n = 1; class B<int n> { int m = n; } def X : B<2>;",
    "a loop variable hides a field": "foreach i = [1] in def X { int before = i; int i = 7; int after = i; }",
    "a variable hides an argument": "class B<int n> { defvar k = !add(n, 1); int m = !foldl(0, [k], a, n, n); } def X : B<2>;",
    "a global before a field": "defvar a = 1; def X { int b = a; int a = 2; }",
    "a def hides a global": 'defvar a = 1; class A; def a : A; def "" { A b = a; }',
    "pasted globals": 'defvar s = "v"; defvar l = [1]; def X { string a = s # s; list<int> b = l # l; } def s # Y;',
    "a pasted field": "def X { string s = \"v\"; list<int> l = [1]; string a = s # s; list<int> b = l # l # [2]; }",
    "NAME in classes": "class A { string n = NAME; } class B<string s = NAME> : A { string m = s; } def X : B;",
    "itself": "class A<dag d> { dag e = d; } def op; def X : A<(op X)>;",
    "own multiclass": "multiclass M { def a; defm b : M; def c; defm d : M; def e; } defm X : M;",
    "recursion": "class F<int n> { int v = !if(!le(n, 1), 1, !mul(n, F<!sub(n, 1)>.v)); } def X { int v = F<10>.v; }",
    "forward": "class B; class A { B b = ?; } class B { int n = 1; } def b : B; def X : A;",
    "a cast finds a later def": 'class B; class A<string s> { B b = !cast<B>(s); } def b1 : B; def X : A<"b1">;',
    "exists is of its time": 'class B; def X { bit e = !exists<B>("b"); } def b : B; def Y { bit e = !exists<B>("b"); }',
    "bits": "class A<bits<2> p> { bits<6> b; let b{5-4} = p; let b{0} = 1; } def X : A<2> { let b{1...2} = 0b10; } let b<3> = 1 in def Y : A<1>;",
    "lets": "class A { int a = 0; int b = 0; } let a = 1, b = 2 in { def X : A; let a = 3 in def Y : A { let b = 4; } class C : A; } def Z : C;",
    "loops": "foreach i = 0...2 in foreach j = {5-4, 7} in def X#i#_#j { int v = !mul(i, j); } foreach i = 1-2 in def Y#i; foreach i = []<int> in def Z;",
    "conditions": "foreach i = [1, 2, 3] in if !eq(i, 1) then def A#i; else if !eq(i, 2) then { defvar k = i; def B#k; } else def C#i;",
    "sets": "class A; defset list<A> all = { def X : A; defset list<A> some = { foreach i = [1, 2] in def Y#i : A; } } def Z { list<A> a = all; list<A> s = some; }",
    "types": "deftype T = list<int>; deftype U = bits<2>; def X { T t = [1]; U u = 2; field code c = [{x}]; }",
    "anonymous": "class A<int n> { int v = n; } def : A<1>; def : A<1>; def ? : A<2>; foreach i = [3, 4] in def : A<i>;",
    "multiclass names": """
        class A<string s> { string v = s; string n = NAME; }
        multiclass M<string p = NAME # "!"> { def _a : A<NAME>; def b_ # NAME : A<p>; def "" : A<"">; def : A<NAME>;
                                              defvar made = NAME # "_v"; def made : A<made>; def p # _p; }
        multiclass N { defm _x : M<"q">; defm y_ # NAME : M; }
        defm One : M; defm Two : N; defm : M<"z">;""",
    "multiclass parents": """
        class A { int a = 0; int b = 0; int c = 0; } class Tag<int n> { int t = n; int c = 9; }
        let c = 1 in multiclass M<int n> { let a = n in def _m : A { let b = n; } }
        multiclass N<int n> : M<!add(n, 1)> { def _n : A; defm _i : M<n>, Tag<n>; }
        multiclass O : M<7>;
        let b = 5 in defm X : N<1>; defm Y : O; defm Z : M<3>, Tag<4>;""",
    "multiclass siblings": """
        class A; class B<A x> { A a = x; }
        multiclass M<list<int> l> { def _a : A; foreach i = l in if i then def _b # i : B<!cast<A>(NAME # "_a")>; assert !size(l), "empty"; }
        multiclass K { def _k; } defm X : M<[0, 1]>, K;""",
    "preprocessor": "#define A\n#ifdef A\ndef X { list<int> l = [1,\n#ifndef B // c\n2\n#else\n3\n#endif\n]; }\n#else\n#define B\n#ifdef A\nnonsense\n#endif\n#endif\n",
    "comments": "/* a /* nested */ def Y; */ def X; // def Z;\ndef 2d; def define; def a #define;",
}  # fmt: skip

ERRORS = [
    "def X : Missing;", "def X { int a = missing; }", "def X { let a = 1; }", "def one;", "class Base { int a; }",
    'def X { int a = "s"; }', "def X { Base b = op; }", "def X { bits<2> b = 4; }", "def X { bit b = 2; }",
    "def X : Base<1, 2>;", "def X : Base<m = 1>;", "def X : Base<1, n = 1>;", "class A<int a>; def X : A;",
    'def X : Base<"s">;', "def X : Base, Base;", "def X { int a = one.w; }", "def X { int a = !div(1, 0); }",
    "def X { int a = !head([]<int>); }", "def X { int a = [1][1]; }", "def X { int a = !nothing(1); }",
    "def X { int a = !add(1); }", "def X { int a = !cond(0: 1); }", 'def X { Base b = !cast<Base>("no"); }',
    'assert 0, "no";', 'class A<int n> { assert n, "no"; } def X : A<0>;', "def X { int a = a; }",
    'class A<int n> { assert n, "no"; } def X { A a = A<0>; }', "defm X : Missing;", "def X { Missing m; }",
    "multiclass M { def a : Missing; }", "if 0 then def X : Missing;", "defvar one = 1;", "def X { int a = 1 }",
    'def X { string s = "open; }', "def X { int a = 99999999999999999999; }", "/* open", "def X { code c = [{ ; }",
    'include "missing.td"', "#endif", "#ifdef A", "def X {};", "def X { dag d = !con((op), (other)); }",
    "defset list<Base> s = { def X; }", "class A<int a, int a>;", "def X { string s = NAME; }", "def X { int a = @; }",
]  # fmt: skip


@pytest.mark.parametrize(("kind", "value"), [(kind, value) for kind, values in VALUES.items() for value in values])
def test_value(tmp_path, kind, value):
    assert_agrees(tmp_path, f"{PRELUDE}def X {{ {kind} f = {value}; }}")


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(tmp_path, name):
    assert_agrees(tmp_path, PROGRAMS[name])


@pytest.mark.parametrize("text", ERRORS)
def test_one_slip_is_one_error(tmp_path, text):
    _, problems = read(tmp_path, f"{PRELUDE}{text}\n")
    assert [line for line, _ in problems] == [2], problems
    assert b"error" in tblgen(tmp_path / "main.td").stderr


def test_an_include_may_stand_inside_a_statement(tmp_path):
    text = 'class A { int a = 0; }\nlet a = 1 in {\ninclude "inner.td"\n}\ndef Y : A;'
    assert_agrees(tmp_path, text, inner="def X : A;")


def test_guarded_files_may_include_each_other(tmp_path):
    guarded = '#ifndef {0}\n#define {0}\ninclude "{1}.td"\ndef {0};\n#endif\n'.format
    assert_agrees(tmp_path, guarded("A", "second"), second=guarded("B", "main"))
