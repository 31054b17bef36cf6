// Turns settings into programs. Nothing here may yield a file of a workspace that is not trusted.

import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import which from "which";

export const SECTION = "mlir-ls";
// In a remote window, the settings that name programs are on a page of their own.
export const OPEN_SETTINGS = `workbench.action.open${vscode.env.remoteName ? "Remote" : ""}Settings`;

/** The program that a setting names, or undefined if the setting is empty. Throws if there is no such program. */
export async function configuredProgram(key: "path" | "python"): Promise<string | undefined> {
  const name = vscode.workspace.getConfiguration(SECTION).get<string>(key);
  if (!name) return undefined;
  const program = await (path.basename(name) === name ? onPath(name) : executable(absolute(name)));
  if (!program) throw new Error(`The setting ${SECTION}.${key} names "${name}", which is not a program.`);
  return program;
}

/** Relative entries of PATH are passed over, since they can lead into the workspace. */
export async function onPath(name: string): Promise<string | undefined> {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const found = await Promise.all(folders.map((folder) => executable(path.join(folder, name))));
  return found.find(Boolean);
}

async function executable(file: string): Promise<string | undefined> {
  return (await which(file, { nothrow: true })) ?? undefined;
}

function absolute(name: string): string {
  const file = name.replace(/^~(?=[/\\])/, os.homedir).replace(/^\$\{workspaceFolder\}/, ".");
  if (path.isAbsolute(file)) return file;
  const folder = vscode.workspace.workspaceFolders?.[0];
  if (!folder || !vscode.workspace.isTrusted) {
    throw new Error(`"${name}" is a relative path, which is run only in a trusted workspace.`);
  }
  return path.resolve(folder.uri.fsPath, file);
}
