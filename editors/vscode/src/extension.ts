// The entry point: the commands, and the events after which another program may be the server.

import * as vscode from "vscode";
import { Asking } from "./asking";
import { registerBytecode } from "./bytecode";
import { detectMlir } from "./detection";
import { registerGraphs } from "./graphs";
import { registerLogs } from "./logs";
import { registerPipelines } from "./pipelines";
import { SECTION } from "./programs";
import { DOCUMENTS, Server } from "./server";
import { registerTests } from "./tests";

let server: Server;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server(context);
  const asking = new Asking(server);
  let programs = programSettings();
  // The extension runs in every window, to see a .fir file of any language. The server waits for a file of its own.
  const startFor = (document: vscode.TextDocument) => {
    if (!server.isWanted && vscode.languages.match(DOCUMENTS, document)) void server.restart();
  };
  const lookAgain = () => server.isWanted && server.restart();
  context.subscriptions.push(
    vscode.commands.registerCommand("mlir-ls.restart", () => server.restart()),
    vscode.commands.registerCommand("mlir-ls.showLog", () => server.log.show()),
    registerBytecode(server),
    asking,
    registerGraphs(asking),
    registerLogs(asking),
    registerPipelines(asking),
    registerTests(server, asking),
    detectMlir(),
    vscode.workspace.onDidOpenTextDocument(startFor),
    vscode.workspace.onDidGrantWorkspaceTrust(lookAgain),
    // Settings that are loaded just after activation come in an event whose `affectsConfiguration` denies them.
    vscode.workspace.onDidChangeConfiguration(() => {
      if (programs === programSettings()) return;
      programs = programSettings();
      void lookAgain();
    }),
  );
  vscode.workspace.textDocuments.forEach(startFor);
}

export function deactivate(): Promise<void> {
  return server.stop();
}

function programSettings(): string {
  return JSON.stringify(["path", "python"].map((key) => vscode.workspace.getConfiguration(SECTION).get(key)));
}
