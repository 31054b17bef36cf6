// The status bar's item, shown beside a file that the server serves.

import * as vscode from "vscode";

const ICONS = { starting: "loading~spin", running: "check", stopped: "warning" };
const PAUSE_MS = 300;

export interface Release {
  release: string;
  description: string;
}

export class Status implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  private readonly listeners: vscode.Disposable[];

  private state: keyof typeof ICONS = "starting";
  private detail = "";
  private release?: Release;
  private timer?: NodeJS.Timeout;

  constructor(
    selector: vscode.DocumentSelector,
    private readonly releaseOf: (document: vscode.TextDocument) => Promise<Release | undefined>,
  ) {
    this.item.name = "mlir-ls";
    const follow = () => {
      const document = vscode.window.activeTextEditor?.document;
      if (document && vscode.languages.match(selector, document)) this.item.show();
      else this.item.hide();
      this.askSoon();
    };
    // A document is opened anew when its language is changed.
    this.listeners = [
      vscode.window.onDidChangeActiveTextEditor(follow),
      vscode.workspace.onDidOpenTextDocument(follow),
      vscode.languages.onDidChangeDiagnostics(() => this.askSoon()),
    ];
    follow();
  }

  set(state: keyof typeof ICONS, detail: string): void {
    [this.state, this.detail] = [state, detail];
    this.show();
    this.askSoon();
  }

  private askSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(async () => {
      const document = vscode.window.activeTextEditor?.document;
      const release = document?.languageId === "mlir" ? await this.releaseOf(document).catch(() => {}) : undefined;
      if (document !== vscode.window.activeTextEditor?.document) return;
      this.release = release ?? undefined;
      this.show();
    }, PAUSE_MS);
  }

  private show(): void {
    const { state } = this;
    const release = state === "running" ? this.release : undefined;
    const detail = release ? `${release.description}\n${this.detail}` : this.detail;
    const isStopped = state === "stopped";
    this.item.text = `$(${ICONS[state]}) mlir-ls${release ? `: ${release.release}` : ""}`;
    this.item.tooltip = `${detail}\nClick to ${isStopped ? "start the server" : "show the log"}.`;
    this.item.accessibilityInformation = { label: `mlir-ls is ${state}. ${detail}` };
    this.item.command = isStopped ? "mlir-ls.restart" : "mlir-ls.showLog";
    this.item.backgroundColor = isStopped ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.item, ...this.listeners).dispose();
  }
}
