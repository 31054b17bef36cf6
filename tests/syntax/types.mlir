!shapes = tuple<tensor<0x0xf32>, tensor<? x 4 x i1>, vector<[2]x3xindex>, vector<f8E5M2>, memref<*xsi3, "shared">>
!nested = memref<2xmemref<?xvector<2xf16>, strided<[-1], offset: ?>>, affine_map<(i) -> (i floordiv 2, i mod 2)>, 1>

// -----

// expected-error @+1 {{expected 'x' in dimension list}}
!t = tensor<2f32>

// -----

// expected-error @+1 {{invalid tensor element type}}
!t = tensor<2xtensor<f32>>

// -----

// expected-error @+1 {{invalid memref element type}}
!t = memref<2xtensor<f32>>

// -----

// expected-error @+1 {{vector types must have positive constant sizes}}
!t = vector<0xf32>

// -----

// expected-error @+1 {{expected non-function type}}
!t = vector<?xf32>

// -----

// expected-error @+1 {{missing ']' closing scalable dimension}}
!t = vector<[2xf32>

// -----

// expected-error @+1 {{invalid element type for complex}}
!t = complex<index>

// -----

// expected-error @+1 {{integer bitwidth is limited to 16777215 bits}}
!t = i99999999

// -----

// expected-error @+1 {{cannot apply encoding to unranked tensor}}
!t = tuple<tensor<*xf32, 1>>

// -----

// expected-error @+1 {{expected the number of strides to match the rank}}
!t = memref<2xf32, strided<[1, 1]>>

// -----

// expected-error @+1 {{memref layout mismatch between rank and affine map: 1 != 2}}
!t = memref<2xf32, affine_map<(i, j) -> (j)>>

// -----

// expected-error @+1 {{multiple memory spaces specified in memref type}}
!t = memref<2xf32, 1, 2>

// -----

// expected-error @+1 {{unsupported memory space Attribute}}
!t = memref<2xf32, 1.0>

// -----

// expected-error @+1 {{expected '->' in function type}}
!t = (i8) i8

// -----

// expected-error @+1 {{dialect 'scf' provides no type parsing hook}}
func.func private @takes(!scf.loop)

// -----

// expected-error @+1 {{dialect 'memref' provides no attribute parsing hook}}
func.func private @takes(memref<4xf32, #memref.space<1>>)
