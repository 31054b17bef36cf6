// Shows a .mlirbc file as read-only text, under the file's own path in a scheme of ours.

import * as path from "node:path";
import * as vscode from "vscode";
import { messageOf } from "./notice";
import { OPEN_SETTINGS, SECTION } from "./programs";
import { BYTECODE_SCHEME, Server } from "./server";

const NOT_RUNNING = "// This bytecode is shown once mlir-ls is running: see the status bar.\n";

export function registerBytecode(server: Server): vscode.Disposable {
  const texts = new Texts(server);
  // Once the provider below is there.
  setImmediate(takeOverTabs);
  return vscode.Disposable.from(
    texts,
    vscode.workspace.registerTextDocumentContentProvider(BYTECODE_SCHEME, texts),
    vscode.commands.registerCommand("mlir-ls.showBytecode", showChosen),
    // Only a custom editor is given a binary file. This one hands it on, and closes.
    vscode.window.registerCustomEditorProvider("mlir-ls.bytecode", {
      openCustomDocument: (uri) => ({ uri, dispose() {} }),
      resolveCustomEditor: ({ uri }, panel) => void show(uri, panel.viewColumn).finally(() => panel.dispose()),
    }),
  );
}

/** A file that was opened before VS Code knew of the custom editor has a tab that only says that it is binary. */
async function takeOverTabs(): Promise<void> {
  for (const { activeTab: tab, viewColumn } of vscode.window.tabGroups.all) {
    const uri = tab?.input instanceof vscode.TabInputText ? tab.input.uri : undefined;
    if (!tab || tab.isDirty || uri?.scheme !== "file" || !uri.path.endsWith(".mlirbc")) continue;
    await vscode.window.tabGroups.close(tab);
    await show(uri, viewColumn);
  }
}

async function showChosen(chosen?: vscode.Uri): Promise<void> {
  // A binary file has a tab, but no text editor.
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const uri = chosen ?? (tab instanceof vscode.TabInputText ? tab.uri : undefined);
  if (uri?.scheme === "file" || uri?.scheme === BYTECODE_SCHEME) await show(uri);
  else void vscode.window.showErrorMessage("Open a bytecode file first.");
}

async function show(file: vscode.Uri, viewColumn?: vscode.ViewColumn): Promise<void> {
  const document = await vscode.workspace.openTextDocument(file.with({ scheme: BYTECODE_SCHEME }));
  await vscode.window.showTextDocument(document, { viewColumn, preview: false });
  // The command also takes bytecode of another name.
  await vscode.languages.setTextDocumentLanguage(document, "mlir");
}

class Texts implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly views = new Map<string, { uri: vscode.Uri; watcher: vscode.Disposable; wasTried: boolean }>();
  private readonly listeners: vscode.Disposable[];

  constructor(private readonly server: Server) {
    const refresh = () => this.views.forEach(({ uri }) => this.changes.fire(uri));
    this.listeners = [
      server.onDidStart(refresh),
      // Once the client has told the server of the change.
      vscode.workspace.onDidChangeConfiguration((e) => e.affectsConfiguration(SECTION) && setImmediate(refresh)),
      vscode.workspace.onDidCloseTextDocument(({ uri, isClosed }) => {
        // A change of language comes as this event too.
        if (!isClosed) return;
        this.views.get(uri.toString())?.watcher.dispose();
        this.views.delete(uri.toString());
      }),
    ];
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const file = uri.with({ scheme: "file" });
    const view = this.views.get(uri.toString()) ?? this.watch(uri, file);
    const client = this.server.runningClient;
    if (!client) return NOT_RUNNING;
    try {
      return (await client.sendRequest<{ output: string }>("mlir/convertFromBytecode", { uri: `${file}` })).output;
    } catch (error) {
      if (client !== this.server.runningClient) return NOT_RUNNING;
      // Not each time that a build rewrites the file.
      if (!view.wasTried) void offerSettings(messageOf(error));
      return `${messageOf(error).replace(/^/gm, "// ")}\n`;
    } finally {
      view.wasTried = true;
    }
  }

  dispose(): void {
    this.views.forEach(({ watcher }) => watcher.dispose());
    vscode.Disposable.from(this.changes, ...this.listeners).dispose();
  }

  private watch(uri: vscode.Uri, file: vscode.Uri) {
    // The whole folder, since a file's name may not be a pattern for itself.
    const folder = new vscode.RelativePattern(path.dirname(file.fsPath), "*");
    const watcher = vscode.workspace.createFileSystemWatcher(folder);
    for (const event of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) {
      event((changed) => changed.fsPath === file.fsPath && this.changes.fire(uri));
    }
    const view = { uri, watcher, wasTried: false };
    this.views.set(uri.toString(), view);
    return view;
  }
}

async function offerSettings(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, "Set the Compiler")) {
    await vscode.commands.executeCommand(OPEN_SETTINGS, { query: `${SECTION}.compiler` });
  }
}
