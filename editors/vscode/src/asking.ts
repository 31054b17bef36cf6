// Our own requests to the server, and the read-only texts that they give.

import * as vscode from "vscode";
import { messageOf } from "./notice";
import { Server } from "./server";

export const VIEW_SCHEME = "mlir-view";

/** Where a command is to act: given by a code lens or a menu, or else at the cursor. */
export interface Place {
  uri: string;
  line?: number;
}

export function placeOf(given?: Place | vscode.Uri): Place | undefined {
  const editor = vscode.window.activeTextEditor;
  if (given && !(given instanceof vscode.Uri)) return given;
  if (given && `${given}` !== `${editor?.document.uri}`) return { uri: `${given}` };
  return editor && { uri: `${editor.document.uri}`, line: editor.selection.active.line };
}

export class Asking implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly texts = new Map<string, string>();
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(VIEW_SCHEME, this),
    vscode.workspace.onDidCloseTextDocument(({ uri, isClosed }) => isClosed && this.texts.delete(`${uri}`)),
  );

  constructor(private readonly server: Server) {}

  /** A failure is shown, and gives nothing. */
  async ask<T>(method: string, params: object, token?: vscode.CancellationToken): Promise<T | undefined> {
    try {
      const client = await this.server.startedClient();
      const request = `mlir-ls/${method}`;
      return await (token ? client.sendRequest<T>(request, params, token) : client.sendRequest<T>(request, params));
    } catch (error) {
      if (!token?.isCancellationRequested) void vscode.window.showErrorMessage(messageOf(error));
      return undefined;
    }
  }

  /** For a request that runs a program. */
  async run<T>(title: string, method: string, params: object): Promise<T | undefined> {
    if (!mayRun()) return undefined;
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    return vscode.window.withProgress(options, (_, token) => this.ask<T>(method, params, token));
  }

  /** `name` shows on its tab, and `about` is kept in its address. */
  view(name: string, about: object, text: string): vscode.Uri {
    const path = `/${name.replaceAll("/", " ")}.mlir`;
    const uri = vscode.Uri.from({ scheme: VIEW_SCHEME, path, query: JSON.stringify(about) });
    this.texts.set(`${uri}`, text);
    this.changes.fire(uri);
    return uri;
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(`${uri}`) ?? "// Run the command again to see this.\n";
  }

  dispose(): void {
    this.listeners.dispose();
  }
}

export function mayRun(): boolean {
  if (!vscode.workspace.isTrusted) void vscode.window.showErrorMessage("Nothing is run in an untrusted workspace.");
  return vscode.workspace.isTrusted;
}
