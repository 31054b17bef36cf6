// The status bar's item, shown beside a file that the server serves.

import * as vscode from "vscode";

const ICONS = { starting: "loading~spin", running: "check", stopped: "warning" };

export class Status implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  private readonly listeners: vscode.Disposable[];

  constructor(selector: vscode.DocumentSelector) {
    this.item.name = "mlir-ls";
    const follow = () => {
      const document = vscode.window.activeTextEditor?.document;
      if (document && vscode.languages.match(selector, document)) this.item.show();
      else this.item.hide();
    };
    // A document is opened anew when its language is changed.
    this.listeners = [vscode.window.onDidChangeActiveTextEditor(follow), vscode.workspace.onDidOpenTextDocument(follow)];
    follow();
  }

  set(state: keyof typeof ICONS, detail: string): void {
    const isStopped = state === "stopped";
    this.item.text = `$(${ICONS[state]}) mlir-ls`;
    this.item.tooltip = `${detail}\nClick to ${isStopped ? "start the server" : "show the log"}.`;
    this.item.accessibilityInformation = { label: `mlir-ls is ${state}. ${detail}` };
    this.item.command = isStopped ? "mlir-ls.restart" : "mlir-ls.showLog";
    this.item.backgroundColor = isStopped ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
  }

  dispose(): void {
    vscode.Disposable.from(this.item, ...this.listeners).dispose();
  }
}
