// The entry point: the commands, and the events after which another program may be the server.

import * as vscode from "vscode";
import { SECTION } from "./programs";
import { Server } from "./server";

let server: Server;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server(context);
  let programs = programSettings();
  context.subscriptions.push(
    vscode.commands.registerCommand("mlir-ls.restart", () => server.restart()),
    vscode.commands.registerCommand("mlir-ls.showLog", () => server.log.show()),
    vscode.commands.registerCommand("mlir-ls.showBytecode", showBytecode),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    // Settings that are loaded just after activation come in an event whose `affectsConfiguration` denies them.
    vscode.workspace.onDidChangeConfiguration(() => {
      if (programs === programSettings()) return;
      programs = programSettings();
      void server.restart();
    }),
  );
  void server.restart();
}

export function deactivate(): Promise<void> {
  return server.stop();
}

function programSettings(): string {
  return JSON.stringify(["path", "python"].map((key) => vscode.workspace.getConfiguration(SECTION).get(key)));
}

async function showBytecode(chosen?: vscode.Uri): Promise<void> {
  // A binary file has a tab, but no text editor.
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const uri = chosen ?? (tab instanceof vscode.TabInputText ? tab.uri : undefined);
  if (!uri) throw new Error("Open a bytecode file first.");
  const { output } = await server.request<{ output: string }>("mlir/convertFromBytecode", { uri: uri.toString() });
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "mlir", content: output }));
}
