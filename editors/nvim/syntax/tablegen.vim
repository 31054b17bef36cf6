" Colours for TableGen. Of two items that start at one place, the later wins.
if exists('b:current_syntax')
  finish
endif

" A description in [{ }] can be hundreds of lines long.
syntax sync fromstart

syntax keyword tablegenKeyword assert class defset deftype dump else field foreach if in include multiclass then
syntax keyword tablegenKeyword def defm nextgroup=tablegenRecord skipwhite
syntax keyword tablegenKeyword let defvar nextgroup=tablegenField skipwhite
syntax keyword tablegenType bit bits code dag int list string
syntax keyword tablegenBoolean true false
syntax match tablegenType /\<\u\w*/
syntax match tablegenRecord /\w\+/ contained
syntax match tablegenField /\w\+/ contained
syntax match tablegenNumber /\<\%(0x\x\+\|0b[01]\+\|\d\+\)\>/
syntax match tablegenOperator /!\l\w*/
syntax match tablegenPlaceholder /\$\h\w*/
syntax match tablegenDirective /^\s*#\%(define\|ifdef\|ifndef\|else\|endif\)\>/
syntax region tablegenString start=/"/ skip=/\\./ end=/"\|$/ contains=tablegenPlaceholder
syntax region tablegenCode start=/\[{/ end=/}\]/ contains=tablegenPlaceholder
syntax match tablegenComment +//.*+ contains=@Spell
syntax region tablegenBlockComment start=+/\*+ end=+\*/+ contains=tablegenBlockComment,@Spell

highlight default link tablegenBlockComment Comment
highlight default link tablegenBoolean Boolean
highlight default link tablegenCode String
highlight default link tablegenComment Comment
highlight default link tablegenDirective PreProc
highlight default link tablegenField Identifier
highlight default link tablegenKeyword Keyword
highlight default link tablegenNumber Number
highlight default link tablegenOperator Special
highlight default link tablegenPlaceholder Identifier
highlight default link tablegenRecord Function
highlight default link tablegenString String
highlight default link tablegenType Type

let b:current_syntax = 'tablegen'
