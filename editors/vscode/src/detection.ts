// Files that are MLIR only by their content: pass logs; .fir is also FIRRTL's own language, and .cir a SPICE netlist.

import * as vscode from "vscode";
import { isLog } from "./logs";

const SHARED_EXTENSIONS = [".fir", ".cir"];
const FIRST_CODE = /^[ \t]*(?!\/\/)(\S.*)/m;
const MLIR_START =
  /^(%[\w$.-]|[#!][\w$.-]+\s*=|"[\w$]+\.[^"]+"\s*\(|[a-zA-Z_][\w$]*\.[\w$]|module\s*[{@]|module\s+attributes|func\s+@|\{-#)/;

export function detectMlir(): vscode.Disposable {
  // A document is opened anew when the user picks its language, which must then stand.
  const seen = new WeakSet<vscode.TextDocument>();
  const detect = (document: vscode.TextDocument) => {
    if (seen.has(document)) return;
    seen.add(document);
    if (isMlir(document)) void vscode.languages.setTextDocumentLanguage(document, "mlir");
  };
  vscode.workspace.textDocuments.forEach(detect);
  return vscode.workspace.onDidOpenTextDocument(detect);
}

function isMlir(document: vscode.TextDocument): boolean {
  if (["plaintext", "log"].includes(document.languageId) && document.uri.scheme !== "output" && isLog(document)) return true;
  const extension = SHARED_EXTENSIONS.find((each) => document.uri.path.endsWith(each));
  const associations = vscode.workspace.getConfiguration("files").get("associations", {});
  if (!extension || `*${extension}` in associations) return false;
  const code = FIRST_CODE.exec(document.getText())?.[1];
  // With nothing to go by, a language that owns the extension keeps the file.
  return code ? MLIR_START.test(code) : document.languageId === "plaintext";
}
