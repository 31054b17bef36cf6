!real = !highil.tensor<[]>
!vec3 = !highil.tensor<[3]>
!mat3 = !highil.tensor<[3, 3]>
!values = !highil.seq<!real, 3>
!eigen = !highil.tuple<!values, !highil.seq<!vec3, 3>>

// One step down the gradient of a volume, and the eigenvalues of its Hessian there.
func.func @descend(%path: !highil.string, %position: !vec3, %step: !real) -> (!vec3, !values) {
  %image = highil.load_image %path : (!highil.string) -> !highil.image<3>
  %kernel = highil.kernel : () -> !highil.kernel
  %f = highil.field %image, %kernel : (!highil.image<3>, !highil.kernel) -> !highil.field
  %df = highil.diff_field %f : (!highil.field) -> !highil.field
  %gradient = highil.probe %df, %position : (!highil.field, !vec3) -> !vec3
  %direction = highil.normalize %gradient : (!vec3) -> !vec3
  %offset = highil.scale %step, %direction : (!real, !vec3) -> !vec3
  %next = highil.sub %position, %offset : (!vec3, !vec3) -> !vec3

  %ddf = highil.diff_field %df : (!highil.field) -> !highil.field
  %hessian = highil.probe %ddf, %next : (!highil.field, !vec3) -> !mat3
  %system = highil.eigen3x3 %hessian : (!mat3) -> !eigen
  %values = highil.select %system {index = 1} : (!eigen) -> !values
  return %next, %values : !vec3, !values
}
