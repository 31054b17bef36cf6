// HighIL, the high-level IR of the Diderot compiler.
//
// This file says what kind each operand and result is. How their shapes and element types depend on one another is in
// mlir_ls_highil/signatures.py. After a change, write the catalogue again:
//
//     mlir-ls catalogue HighIL.td --output mlir_ls_highil

#ifndef HIGHIL_TD
#define HIGHIL_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def HighIL_Dialect : Dialect {
  let name = "highil";
  let cppNamespace = "::highil";
  let summary = "Tensors, sequences, and continuous fields over images";
  let useDefaultTypePrinterParser = 1;
}

// Types

class HighIL_Type<string name, string keyword, string text> : TypeDef<HighIL_Dialect, name> {
  let mnemonic = keyword;
  let summary = text;
}

def Bool : HighIL_Type<"Bool", "bool", "a bool">;
def Int : HighIL_Type<"Int", "int", "an int">;
def String : HighIL_Type<"String", "string", "a string">;
def Kernel : HighIL_Type<"Kernel", "kernel", "a kernel">;
def Field : HighIL_Type<"Field", "field", "a field">;

def Image : HighIL_Type<"Image", "image", "an image"> {
  let parameters = (ins "int64_t":$dimension);
  let assemblyFormat = "`<` $dimension `>`";
}

def Tensor : HighIL_Type<"Tensor", "tensor", "a tensor of reals"> {
  let description = "`!highil.tensor<[2, 3]>` is a matrix, and `!highil.tensor<[]>` is a real.";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape);
  let assemblyFormat = "`<` custom<Shape>($shape) `>`";
}

def Tuple : HighIL_Type<"Tuple", "tuple", "a tuple"> {
  let parameters = (ins OptionalArrayRefParameter<"::mlir::Type">:$elements);
  let assemblyFormat = "`<` ($elements^)? `>`";
}

def Seq : HighIL_Type<"Seq", "seq", "a sequence"> {
  let parameters = (ins "::mlir::Type":$element, "int64_t":$length);
  let assemblyFormat = "`<` $element `,` $length `>`";
}

def DynSeq : HighIL_Type<"DynSeq", "dynseq", "a dynamic sequence"> {
  let parameters = (ins "::mlir::Type":$element);
  let assemblyFormat = "`<` $element `>`";
}

def Any : AnyTypeOf<[Bool, Int, String, Kernel, Field, Image, Tensor, Tuple, Seq, DynSeq], "a HighIL type">;

// Ops. Each is written `%r = highil.name %a, %b {attributes} : (A, B) -> R`.

class HighIL_Op<string mnemonic, string text, dag inputs, Type output> : Op<HighIL_Dialect, mnemonic> {
  let summary = text;
  let arguments = inputs;
  let results = (outs output:$result);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

// Arithmetic

def AddOp : HighIL_Op<"add", "Sum", (ins Any:$lhs, Any:$rhs), Any>;
def SubOp : HighIL_Op<"sub", "Difference", (ins Any:$lhs, Any:$rhs), Any>;
def MulOp : HighIL_Op<"mul", "Product", (ins Any:$lhs, Any:$rhs), Any>;
def DivOp : HighIL_Op<"div", "Quotient", (ins Any:$lhs, Any:$rhs), Any>;
def NegOp : HighIL_Op<"neg", "Negation", (ins Any:$operand), Any>;
def AbsOp : HighIL_Op<"abs", "Absolute value", (ins Any:$operand), Any>;
def NormalizeOp : HighIL_Op<"normalize", "Scaled to length 1", (ins Any:$operand), Any>;
def LtOp : HighIL_Op<"lt", "Less than", (ins Any:$lhs, Any:$rhs), Bool>;
def LteOp : HighIL_Op<"lte", "At most", (ins Any:$lhs, Any:$rhs), Bool>;
def EqOp : HighIL_Op<"eq", "Equal", (ins Any:$lhs, Any:$rhs), Bool>;
def NeqOp : HighIL_Op<"neq", "Not equal", (ins Any:$lhs, Any:$rhs), Bool>;
def GtOp : HighIL_Op<"gt", "Greater than", (ins Any:$lhs, Any:$rhs), Bool>;
def GteOp : HighIL_Op<"gte", "At least", (ins Any:$lhs, Any:$rhs), Bool>;
def PowerOp : HighIL_Op<"power", "A real to an integer power", (ins Tensor:$base, Int:$exponent), Tensor>;
def NotOp : HighIL_Op<"not", "Logical negation", (ins Bool:$operand), Bool>;
def MaxOp : HighIL_Op<"max", "The greater of two reals", (ins Tensor:$lhs, Tensor:$rhs), Tensor>;
def MinOp : HighIL_Op<"min", "The lesser of two reals", (ins Tensor:$lhs, Tensor:$rhs), Tensor>;
def ClampOp : HighIL_Op<"clamp", "A value, kept between bounds", (ins Any:$low, Any:$high, Any:$value), Any>;
def LerpOp : HighIL_Op<"lerp", "Linear interpolation", (ins Any:$start, Any:$end, Tensor:$weight), Any>;
def ScaleOp : HighIL_Op<"scale", "Product with a real", (ins Tensor:$factor, Any:$value), Any>;

// Tensors

def DotOp : HighIL_Op<"dot", "Inner product", (ins Any:$lhs, Any:$rhs), Tensor>;
def NormOp : HighIL_Op<"norm", "Length", (ins Any:$operand), Tensor>;
def TraceOp : HighIL_Op<"trace", "Sum of the diagonal", (ins Any:$operand), Tensor>;
def MulVecMatOp : HighIL_Op<"mul_vec_mat", "Vector times matrix", (ins Tensor:$vector, Tensor:$matrix), Tensor>;
def MulMatVecOp : HighIL_Op<"mul_mat_vec", "Matrix times vector", (ins Tensor:$matrix, Tensor:$vector), Tensor>;
def MulMatMatOp : HighIL_Op<"mul_mat_mat", "Matrix times matrix", (ins Tensor:$lhs, Tensor:$rhs), Tensor>;
def CrossOp : HighIL_Op<"cross", "Cross product", (ins Tensor:$lhs, Tensor:$rhs), Tensor>;
def OuterOp : HighIL_Op<"outer", "Outer product", (ins Tensor:$lhs, Tensor:$rhs), Tensor>;
def PrincipleEvecOp : HighIL_Op<"principle_evec", "Principal eigenvector", (ins Tensor:$matrix), Tensor>;
def Eigen2x2Op : HighIL_Op<"eigen2x2", "Eigenvalues and eigenvectors", (ins Tensor:$matrix), Tuple>;
def Eigen3x3Op : HighIL_Op<"eigen3x3", "Eigenvalues and eigenvectors", (ins Tensor:$matrix), Tuple>;
def IdentityOp : HighIL_Op<"identity", "The identity matrix", (ins), Tensor>;
def ZeroOp : HighIL_Op<"zero", "Zero, of any type", (ins), Any>;
def SliceOp : HighIL_Op<"slice", "A tensor, indexed on the masked axes",
    (ins Tensor:$tensor, Variadic<Int>:$indices, DenseBoolArrayAttr:$mask), Tensor>;
def TensorSubOp : HighIL_Op<"tensor_sub", "One element of a tensor",
    (ins Tensor:$tensor, Variadic<Int>:$indices), Tensor>;

// Tuples and sequences

def SelectOp : HighIL_Op<"select", "An element of a tuple, counted from 1", (ins Tuple:$tuple, I64Attr:$index), Any>;
def SeqSubOp : HighIL_Op<"seq_sub", "An element of a sequence", (ins Seq:$sequence, Int:$index), Any>;
def MkDynamicOp : HighIL_Op<"mk_dynamic", "A sequence, made dynamic", (ins Seq:$sequence), DynSeq>;
def PrependOp : HighIL_Op<"prepend", "With a new first element", (ins Any:$element, DynSeq:$sequence), DynSeq>;
def AppendOp : HighIL_Op<"append", "With a new last element", (ins DynSeq:$sequence, Any:$element), DynSeq>;
def ConcatOp : HighIL_Op<"concat", "One sequence after another", (ins DynSeq:$lhs, DynSeq:$rhs), DynSeq>;
def LengthOp : HighIL_Op<"length", "The number of elements", (ins DynSeq:$sequence), Int>;
def ConsOp : HighIL_Op<"cons", "A tensor of tensors, or a sequence of values",
    (ins Variadic<Any>:$elements), AnyTypeOf<[Tensor, Seq]>>;

// Conversions

def IntToRealOp : HighIL_Op<"int_to_real", "An int as a real", (ins Int:$operand), Tensor>;
def TruncToIntOp : HighIL_Op<"trunc_to_int", "Rounded towards zero", (ins Tensor:$operand), Int>;
def RoundToIntOp : HighIL_Op<"round_to_int", "Rounded to the nearest", (ins Tensor:$operand), Int>;
def CeilToIntOp : HighIL_Op<"ceil_to_int", "Rounded up", (ins Tensor:$operand), Int>;
def FloorToIntOp : HighIL_Op<"floor_to_int", "Rounded down", (ins Tensor:$operand), Int>;

// Images and fields

def KernelOp : HighIL_Op<"kernel", "A reconstruction kernel", (ins), Kernel>;
def LoadImageOp : HighIL_Op<"load_image", "The image in a file", (ins String:$path), Image>;
def FieldOp : HighIL_Op<"field", "An image convolved with a kernel", (ins Image:$image, Kernel:$kernel), Field>;
def InsideOp : HighIL_Op<"inside", "Whether a field is defined at a point", (ins Tensor:$position, Field:$field), Bool>;
def AddFieldOp : HighIL_Op<"add_field", "Sum of fields", (ins Field:$lhs, Field:$rhs), Field>;
def SubFieldOp : HighIL_Op<"sub_field", "Difference of fields", (ins Field:$lhs, Field:$rhs), Field>;
def ScaleFieldOp : HighIL_Op<"scale_field", "A field times a real", (ins Tensor:$factor, Field:$field), Field>;
def NegFieldOp : HighIL_Op<"neg_field", "Negation of a field", (ins Field:$field), Field>;
def DiffFieldOp : HighIL_Op<"diff_field", "Derivative of a field", (ins Field:$field), Field>;
def ProbeOp : HighIL_Op<"probe", "The value of a field at a point", (ins Field:$field, Tensor:$position), Tensor>;

// Input and output

def InputOp : HighIL_Op<"input", "An input of the program", (ins), Any>;
def InputWithDefaultOp : HighIL_Op<"input_with_default", "An input that may be left out", (ins Any:$fallback), Any>;
def PrintOp : HighIL_Op<"print", "Prints its operands", (ins Variadic<Any>:$values), Tuple>;

#endif // HIGHIL_TD
