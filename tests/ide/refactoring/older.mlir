// MLIR 19
func.func @f(%m: memref<4xf32, strided<[1], offset: ?>>) {
  %t = bufferization.to_tensor %m restrict : memref<4xf32, strided<[1], offset: ?>>
  return
}
// -----
// MLIR 19
!m = memref<?x4xf32>
func.func @f(%t: tensor<?x4xf32>) {
  %m = bufferization.to_memref %t read_only : !m loc("a.py":1:2)
  return
}
// -----
// MLIR 20
func.func @f(%t: tensor<4xf32>) {
  %m = bufferization.to_memref %t : tensor<4xf32> to memref<4xf32> // kept
  return
}
// -----
// MLIR 19
gpu.module @m {
  gpu.func @k(%x: i32) kernel {
    gpu.printf "%d: \"%d" %x, %x : i32, i32
    gpu.return
  }
}
// -----
// MLIR 19
gpu.module @m {
  gpu.module_end
}
// -----
// MLIR 21
func.func @f(%x: f32) {
  %v = vector.splat %x : vector<4xf32>
  return
}
// -----
// MLIR 21
func.func @f(%v: vector<4xf32>, %i: i32, %j: index, %z: vector<f32>) {
  %a = vector.extractelement %v[%i : i32] : vector<4xf32>
  %b = vector.insertelement %a, %v[%j : index] : vector<4xf32>
  %c = vector.extractelement %z[] : vector<f32>
  return
}
// -----
// MLIR 21
func.func @f(%v: vector<16xf32>) {
  %a = vector.flat_transpose %v {columns = 4 : i32, rows = 4 : i32} : vector<16xf32> -> vector<16xf32>
  %b = vector.matrix_multiply %v, %v {lhs_columns = 4 : i32, lhs_rows = 4 : i32, rhs_columns = 4 : i32} : (vector<16xf32>, vector<16xf32>) -> vector<16xf32>
  return
}
// -----
// MLIR 21
func.func @f(%a: tensor<5x3xf32>, %b: tensor<5x7xf32>, %c: tensor<3x7xf32>) {
  %0 = linalg.matmul_transpose_a ins(%a, %b : tensor<5x3xf32>, tensor<5x7xf32>) outs(%c : tensor<3x7xf32>) -> tensor<3x7xf32>
  return
}
// -----
// MLIR 21
func.func @f(%a: memref<2x3x5xf32>, %b: memref<2x7x5xf32>, %c: memref<2x3x7xf32>) {
  linalg.batch_matmul_transpose_b
    ins(%a, %b : memref<2x3x5xf32>, memref<2x7x5xf32>)
    outs(%c : memref<2x3x7xf32>)
  return
}
// -----
// MLIR 20
func.func @f(%a: tensor<2x3xf32>) {
  %0 = linalg.elemwise_unary ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%a, %0 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
// MLIR 21
func.func @f(%a: tensor<2x3xf32>) {
  %0 = linalg.map ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) (%x: f32) {
    linalg.yield %x : f32
  }
  return
}
// -----
// MLIR 20
func.func @f(%a: tensor<8xf32>, %b: tensor<2x4xf32>) {
  %0 = tensor.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<2x4xf32>
  return
}
// -----
// MLIR 20
func.func @f(%a: tensor<2x3x3x5xf32>, %b: tensor<6x6x5x2xf32>) {
  %0 = linalg.winograd_filter_transform m(4) r(3) ins(%a : tensor<2x3x3x5xf32>) outs(%b : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}
// -----
// MLIR 21
func.func @f(%p: !llvm.ptr) {
  llvm.intr.lifetime.start 16, %p : !llvm.ptr
  return
}
// -----
// MLIR 20
llvm.func @init() {
  llvm.return
}
llvm.mlir.global_ctors {ctors = [@init], priorities = [0 : i32]}
"llvm.mlir.global_dtors"() <{dtors = [@init], priorities = [0 : i32]}> : () -> ()
// -----
// MLIR 19
llvm.func @g(f32)
llvm.func @f(%x: f32) {
  "llvm.call"(%x) <{callee = @g}> : (f32) -> ()
  %0 = llvm.call_intrinsic "llvm.round"(%x) : (f32) -> f32 {fastmathFlags = #llvm.fastmath<fast>}
  llvm.return
}
// -----
// MLIR 20
func.func @f(%m: i32, %p: i1) {
  %0 = nvvm.vote.ballot.sync %m, %p : i32
  return
}
// -----
// MLIR 21
func.func @f(%p: !llvm.ptr, %s: !llvm.ptr<3>, %n: i32) {
  nvvm.griddepcontrol.wait
  nvvm.griddepcontrol.launch.dependents
  nvvm.prefetch.tensormap %p : !llvm.ptr
  nvvm.mbarrier.init.shared %s, %n : !llvm.ptr<3>, i32
  return
}
// -----
// MLIR 21
func.func @f(%a: f32, %c: vector<4xf32>) {
  %0 = amdgpu.mfma %a * %a + %c {blocks = 16 : i32, k = 1 : i32, m = 4 : i32, n = 4 : i32} blgp = none : f32, f32, vector<4xf32>
  return
}
// -----
// MLIR 21
func.func @f(%m: memref<?x?xf32>, %i: index) {
  %0 = xegpu.create_nd_tdesc %m[%i, %i], [%i, %i], [%i, 1] : memref<?x?xf32> -> !xegpu.tensor_desc<8x16xf32>
  return
}
// -----
// MLIR 21
mesh.mesh @grid(shape = 2x2)
func.func @f(%a: tensor<4xf32>) {
  %0 = mesh.all_gather %a on @grid mesh_axes = [0] gather_axis = 0 : tensor<4xf32> -> tensor<8xf32>
  return
}
// -----
// MLIR 21
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%a: !transform.any_op) {
    %0, %1 = transform.structured.fuse %a [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// MLIR 19
func.func @f(%a: tensor<2x3xf32>) {
  %c = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = tosa.transpose %a, %c : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = tosa.reshape %a {new_shape = array<i64: 6>} : (tensor<2x3xf32>) -> tensor<6xf32>
  %2 = "tosa.slice"(%a) <{size = array<i64: 1, 2>, start = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> tensor<1x2xf32>
  %3 = tosa.tile %a {multiples = array<i64: 2, 1>} : (tensor<2x3xf32>) -> tensor<4x3xf32>
  %4 = tosa.mul %a, %a {shift = 0 : i8} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %5 = tosa.negate %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %6 = tosa.clamp %a {max_fp = 6.0 : f32, max_int = 6 : i64, min_fp = 0.0 : f32, min_int = 0 : i64} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %p = "tosa.const"() <{value = dense<[[1, 1], [0, 0]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %7 = tosa.pad %a, %p : (tensor<2x3xf32>, tensor<2x2xi32>) -> tensor<4x3xf32>
  return
}
// -----
// MLIR 19
func.func @f(%a: tensor<1x4x4x1xi8>, %w: tensor<2x1x1x1xi8>, %b: tensor<2xi32>, %m: tensor<1x2x2xf32>) {
  %0 = tosa.conv2d %a, %w, %b {dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>,
      quantization_info = #tosa.conv_quant<input_zp = -3, weight_zp = 0>} : (tensor<1x4x4x1xi8>, tensor<2x1x1x1xi8>, tensor<2xi32>) -> tensor<1x4x4x2xi32>
  %1 = tosa.matmul %m, %m : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return
}
// -----
// MLIR 21
func.func @f(%a: tensor<2x3xf32>, %c: tensor<i1>) {
  %0 = tosa.maximum %a, %a {nan_mode = "IGNORE"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = tosa.cond_if %c -> (tensor<2x3xf32>) {
    tosa.yield %a : tensor<2x3xf32>
  } else {
    tosa.yield %0 : tensor<2x3xf32>
  }
  return
}
// -----
// MLIR 20
func.func @f(%a: tensor<2xi32>) {
  %0 = tosa.int_div %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}
// -----
// MLIR 15
func.func @f(%n: index) {
  %0 = linalg.init_tensor [%n, 4] : tensor<?x4xf32>
  return
}
// -----
// MLIR 17
func.func @f(%x: f32) {
  %0 = arith.maxf %x, %x : f32
  return
}
// -----
// MLIR 15
spv.module Logical GLSL450 {
  spv.func @f(%x: f32) "None" {
    %p = spv.Variable : !spv.ptr<f32, Function>
    %0 = spv.FAdd %x, %x : f32
    spv.Return
  }
}
// -----
// MLIR 12
func @f(%x: i32) -> i1 {
  %m = alloc() : memref<4xf32>
  %c = constant 1 : i32
  %0 = std.addi %x, %c : i32
  %1 = cmpi "slt", %0, %c : i32
  return %1 : i1
}
