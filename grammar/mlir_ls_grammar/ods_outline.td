// Read where no MLIR can be found: enough of ODS to tell a project's names and documentation.

class Dialect {
  string name = ?;
  string summary = ?;
  string description = ?;
  string cppNamespace = name;
  bit useDefaultAttributePrinterParser = 0;
  bit useDefaultTypePrinterParser = 0;
}

class Op<Dialect owner, string operationName, list<Trait> operationTraits = []> {
  Dialect opDialect = owner;
  string opName = operationName;
  list<Trait> traits = operationTraits;
  string cppNamespace = owner.cppNamespace;
  string summary = "";
  string description = "";
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);
  string assemblyFormat = ?;
  bit hasCustomAssemblyFormat = 0;
}

class AttrOrTypeDef<Dialect owner, string className, list<Trait> valueTraits> {
  Dialect dialect = owner;
  string cppClassName = className;
  list<Trait> traits = valueTraits;
  string cppNamespace = owner.cppNamespace;
  string mnemonic = ?;
  string summary = "";
  string description = "";
  dag parameters = (ins);
  string assemblyFormat = ?;
  bit hasCustomAssemblyFormat = 0;
}

class TypeDef<Dialect owner, string stem, list<Trait> valueTraits = [], string base = "">
    : AttrOrTypeDef<owner, stem # "Type", valueTraits>;

class AttrDef<Dialect owner, string stem, list<Trait> valueTraits = [], string base = "">
    : AttrOrTypeDef<owner, stem # "Attr", valueTraits>;

class EnumAttr<Dialect owner, EnumInfo cases, string keyword = "", list<Trait> valueTraits = []>
    : AttrDef<owner, keyword, valueTraits> {
  let mnemonic = keyword;
  let parameters = (ins cases:$value);
}
