// `node scopes.cjs GRAMMAR FILE` prints the innermost TextMate scope of each character, line by line.
const fs = require("node:fs");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

async function main(grammarFile, file) {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({ onigLib: Promise.resolve(oniguruma) });
  const grammar = await registry.addGrammar(JSON.parse(fs.readFileSync(grammarFile, "utf8")));
  let state = textmate.INITIAL;
  const scopesOf = (line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.flatMap((token) => Array(token.endIndex - token.startIndex).fill(token.scopes.at(-1)));
  };
  console.log(JSON.stringify(fs.readFileSync(file, "utf8").split("\n").map(scopesOf)));
}

main(...process.argv.slice(2));
