%early = "demo.use"(%late) : (i8) -> i8
%late = "demo.make"() : () -> i8
func.func @blocks_in_any_order() -> i8 {
  cf.br ^define
^use:
  return %v : i8
^define:
  %v = arith.constant 1 : i8
  cf.br ^use
^unreachable:
  %self = arith.addi %self, %self : i8
  cf.br ^use
}

// -----

func.func @f(%c: i1) -> i8 {
  cf.cond_br %c, ^left, ^join
^left:
  %v = arith.constant 1 : i8
  cf.br ^join
^join:
  // expected-error @+1 {{operand #0 does not dominate this use}}
  return %v : i8
}

// -----

%outer = arith.constant 1 : i8
func.func @f() -> i8 {
  // expected-error @+1 {{'func.return' op using value defined outside the region}}
  return %outer : i8
}

// -----

%a = arith.constant 1 : i8
// expected-error @+1 {{region entry argument '%a' is already in use}}
func.func @f(%a: i8) {
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{block with no terminator}}
  %a = arith.constant 1 : i8
}

// -----

// expected-error @+1 {{empty block: expect at least a terminator}}
func.func @f(%a: i8) {
}

// -----

func.func @f() {
  // expected-error @+1 {{reference to an undefined block}}
  cf.br ^nowhere
}

// -----

func.func @f() {
  cf.br ^b
^b:
  return
// expected-error @+1 {{redefinition of block '^b'}}
^b:
  return
}

// -----

// expected-error @+1 {{entry block of region may not have predecessors}}
func.func @f() {
^entry:
  cf.br ^entry
}

// -----

func.func private @f()
// expected-error @+1 {{redefinition of symbol named 'f'}}
func.func private @f()

// -----

func.func @f() {
  // expected-error @+1 {{use of undeclared SSA value name}}
  math.absi %x : i8
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{use of value '%x' expects different type than prior uses: 'i16' vs 'i8'}}
  math.absi %x : i16
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{redefinition of SSA value '%x'}}
  %x = math.absi %x : i8
  return
}

// -----

func.func @f() {
  math.absi %x : i8
  // expected-error @+1 {{definition of SSA value '%x#0' has type 'i16'}}
  %x = arith.constant 1 : i16
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  math.absi %x : i8
  %x = arith.constant 1 : i8
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{reference to invalid result number}}
  math.absi %x#1 : i8
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'func.return' op must be the last operation in the parent block}}
  return
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{symbol's parent must have the SymbolTable trait}}
  func.func private @g()
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{operation defines 1 results but was provided 2 to bind}}
  %a, %b = math.absi %x : i8
  return
}

// -----

func.func @f(%m: memref<i8>) {
  // expected-error @+1 {{cannot name an operation with no results}}
  %a = memref.dealloc %m : memref<i8>
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{expected 2 operands, but found 1}}
  "arith.addi"(%x) : (i8) -> i8
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{requires the same type for all operands and results}}
  "arith.addi"(%x, %x) : (i8, i8) -> i16
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{requires attribute 'predicate'}}
  "arith.cmpi"(%x, %x) : (i8, i8) -> i1
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{Invalid attribute `predicate` in property conversion}}
  "arith.cmpi"(%x, %x) <{predicate = 99}> : (i8, i8) -> i1
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{result #0 must be bool-like}}
  "arith.cmpi"(%x, %x) <{predicate = 0}> : (i8, i8) -> i8
  return
}

// -----

func.func @f(%x: index) {
  // expected-error @+1 {{operand count (1) does not match with the total size (0)}}
  "memref.alloc"(%x) : (index) -> memref<?xi8>
  return
}

// -----

// expected-error @+1 {{expects parent op 'func.func'}}
func.return

// -----

// expected-error @+1 {{can only contain attributes with dialect-prefixed names}}
module attributes {plain} {}
