// A tiled matrix product, and a function that calls it.
#tile = affine_map<(i) -> (i)>
#tile_end = affine_map<(i)[size] -> (i + 32, size)>
#lower_half = affine_set<(row, column) : (row - column >= 0)>
!matrix = memref<?x?xf32>

module @kernels {
  memref.global "private" constant @scale : memref<f32> = dense<0.5>

  func.func @matmul(%a: !matrix, %b: !matrix, %c: !matrix) {
    %c0 = arith.constant 0 : index
    %zero = arith.constant 0.0 : f32
    %n = memref.dim %a, %c0 : !matrix
    affine.for %ii = 0 to %n step 32 {
      affine.for %i = #tile(%ii) to min #tile_end(%ii)[%n] {
        affine.for %j = 0 to %n {
          affine.if #lower_half(%i, %j) {
            %sum = affine.for %k = 0 to %n iter_args(%partial = %zero) -> f32 {
              %x = affine.load %a[%i, %k] : !matrix
              %y = affine.load %b[%k, %j] : !matrix
              %product = arith.mulf %x, %y : f32
              %next = arith.addf %partial, %product : f32
              affine.yield %next : f32
            }
            affine.store %sum, %c[%i, %j] : !matrix
          } else {
            affine.store %zero, %c[%i, %j] : !matrix
          }
        }
      }
    }
    return
  }

  func.func @power(%m: !matrix, %times: i32) -> i32 {
    %one = arith.constant 1 : i32
    cf.br ^test(%one : i32)
  ^test(%count: i32):
    %more = arith.cmpi slt, %count, %times : i32
    cf.cond_br %more, ^square, ^done
  ^square:
    call @matmul(%m, %m, %m) : (!matrix, !matrix, !matrix) -> ()
    %counted = arith.addi %count, %one : i32
    cf.br ^test(%counted : i32)
  ^done:
    return %count : i32
  }
}
