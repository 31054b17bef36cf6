" Colours for MLIR. Of two items that start at one place, the later wins.
if exists('b:current_syntax')
  finish
endif

syntax iskeyword @,48-57,_,$,.
" No item spans lines, so a jump in a big file reads nothing above the window.
syntax sync maxlines=1

syntax match mlirKeyword /\h\k*/
syntax match mlirOperation /\h[[:alnum:]_$]*\.\k\+/
syntax match mlirOperation /\%(^\s*\)\@80<=\%(module\|return\|call\|call_indirect\|yield\)\>/
syntax match mlirBoolean /\%(true\|false\|unit\)\>/
syntax match mlirType /\%([su]\=i\d\+\|[bt]\=f\d\+\%(E\d\w\+\)\=\|index\|none\|complex\|tuple\)\>/
syntax match mlirType /\%(tensor\|memref\|vector\)</he=e-1 nextgroup=mlirShape
syntax match mlirProperty /\h\k*\ze\s*==\@!/
syntax match mlirProperty /\h[[:alnum:]_$]*\.\k\+\ze[,}]/
syntax match mlirNumber /\d\+\%(\.\d*\%([eE][+-]\=\d\+\)\=\)\=/
syntax match mlirShape /\%(\%(\d\+\|[?*]\|\[\d\+\]\)x\)\+/ contains=mlirDimension
syntax match mlirNumber /0x\x\+/
syntax match mlirDimension /\d\+\|[?*]/ contained

syntax match mlirValue /%\%(\d\+\|[[:alnum:]_$.-]\+\)\%(#\d\+\)\=/
syntax match mlirBlock /\^[[:alnum:]_$.-]\+/
syntax match mlirSymbol /@\%(\k\+\|"[^"]*"\)/
syntax match mlirType /![[:alnum:]_$.-]\+/
syntax match mlirAttribute /#[[:alnum:]_$.-]\+/

syntax region mlirString start=/"/ skip=/\\./ end=/"\|$/ contains=mlirEscape
syntax match mlirEscape /\\\%(\x\x\|[nt"\\]\)/ contained
syntax match mlirOperation /\%(^\s*\)\@80<="\k\+"\ze\s*(/
syntax match mlirResults /^\s*%[[:alnum:]_$.:%, -]*=\s*/ contains=mlirValue,mlirNumber nextgroup=mlirAssigned
syntax match mlirAssigned /\h\k*\|"[^"]*"/ contained

syntax region mlirAffine matchgroup=mlirKeyword start=/affine_\%(map\|set\)\ze</ matchgroup=NONE
      \ end=/-\@1<!>=\@!\|$/ contains=mlirIdentifier,mlirAffineOperator,mlirNumber,mlirComment
syntax match mlirIdentifier /\h\k*/ contained
syntax keyword mlirAffineOperator floordiv ceildiv mod contained

syntax match mlirComment +//.*+ contains=mlirDirective,@Spell
syntax match mlirDirective /\<\%(RUN\|REQUIRES\|UNSUPPORTED\|XFAIL\|\%(RE\)\=DEFINE\|CHECK[[:alnum:]_-]*\):/ contained
syntax match mlirDirective /\<expected-\%(error\|warning\|note\|remark\)\%(-re\)\=\>/ contained

highlight default link mlirAffineOperator Keyword
highlight default link mlirAssigned Function
highlight default link mlirAttribute Constant
highlight default link mlirBlock Label
highlight default link mlirBoolean Boolean
highlight default link mlirComment Comment
highlight default link mlirDimension Number
highlight default link mlirDirective SpecialComment
highlight default link mlirEscape SpecialChar
highlight default link mlirIdentifier Identifier
highlight default link mlirKeyword Keyword
highlight default link mlirNumber Number
highlight default link mlirOperation Function
highlight default link mlirProperty @property
highlight default link mlirString String
highlight default link mlirSymbol Constant
highlight default link mlirType Type
highlight default link mlirValue Identifier

" Most colour schemes leave these tokens of the server plain, which would wipe out the colours above.
highlight default link @lsp.type.label.mlir mlirBlock
highlight default link @lsp.type.parameter.mlir mlirValue
highlight default link @lsp.type.variable.mlir mlirValue

let b:current_syntax = 'mlir'
