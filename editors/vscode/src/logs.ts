// Pass logs: the tree of passes, differences, and following an op. The server does the work.

import * as vscode from "vscode";
import { Asking, Place, placeOf, VIEW_SCHEME } from "./asking";

interface Dump {
  index: number;
  line: number;
  title: string;
  verdict: string;
  symbol: string;
  status: "changed" | "unchanged" | "failed" | "first";
}

interface Difference extends Dump {
  before: string;
  after: string;
  previous: number | null;
  next: number | null;
}

interface Chosen extends Place {
  index?: number;
}

const ICONS = { changed: "diff-modified", unchanged: "dash", failed: "error", first: "diff-added" };
const REFRESH_MS = 1000;

export function registerLogs(asking: Asking): vscode.Disposable {
  const passes = new Passes(asking);
  const commands = {
    showPasses: (given?: vscode.Uri) => passes.choose(given),
    showDifference: (given?: Chosen) => showDifference(asking, given ?? placeOf()),
    showDump: (dump: Dump) => showDump(asking, passes.uri!, dump),
    nextChange: () => step(asking, "next"),
    previousChange: () => step(asking, "previous"),
    goToOrigin: () => follow(asking, "origin"),
    goToOpBefore: () => follow(asking, "before"),
    goToOpAfter: () => follow(asking, "after"),
    foldUnchanged: () => foldUnchanged(asking),
    findPass: () => findPass(asking, passes.uri),
    toggleUnchanged: () => passes.toggleUnchanged(),
    filterPasses: () => passes.filter(),
  };
  return vscode.Disposable.from(
    passes,
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`mlir-ls.${name}`, run)),
  );
}

async function showDifference(asking: Asking, chosen?: Chosen): Promise<void> {
  const found = chosen && (await asking.ask<Difference>("difference", chosen));
  if (!chosen || !found) return;
  const about = { uri: chosen.uri, index: found.index, previous: found.previous, next: found.next };
  const [before, after] = (["before", "after"] as const).map((side) => asking.view(side, about, found[side]));
  await vscode.commands.executeCommand("vscode.diff", before, after, `${found.index + 1}. ${found.title}`);
}

async function step(asking: Asking, way: "next" | "previous"): Promise<void> {
  const shown = vscode.window.activeTextEditor?.document.uri;
  const about = shown?.scheme === VIEW_SCHEME ? JSON.parse(shown.query) : {};
  if (typeof about[way] === "number") await showDifference(asking, { uri: about.uri, index: about[way] });
  else void vscode.window.showInformationMessage(about.uri ? `There is no ${way} change.` : "Open a difference first.");
}

async function showDump(asking: Asking, uri: string, { index, line, title }: Dump): Promise<void> {
  const editor = vscode.window.visibleTextEditors.find((each) => `${each.document.uri}` === uri);
  if (editor) return reveal(editor, new vscode.Position(line, 0), vscode.TextEditorRevealType.AtTop);
  const found = await asking.ask<{ text: string }>("dump", { uri, index });
  if (found) await vscode.window.showTextDocument(asking.view(`${index + 1}. ${title}`, { log: uri }, found.text));
}

async function follow(asking: Asking, to: string): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  type Answer = { message: string; location?: { range: { start: vscode.Position } } };
  const found = await asking.ask<Answer>("follow", { ...placeOf(), to });
  if (!editor || !found) return;
  if (!found.location) return void vscode.window.showInformationMessage(found.message);
  const { line, character } = found.location.range.start;
  reveal(editor, new vscode.Position(line, character), vscode.TextEditorRevealType.InCenter);
  vscode.window.setStatusBarMessage(found.message, 10_000);
}

function reveal(editor: vscode.TextEditor, position: vscode.Position, how: vscode.TextEditorRevealType): void {
  editor.selection = new vscode.Selection(position, position);
  editor.revealRange(editor.selection, how);
}

async function foldUnchanged(asking: Asking): Promise<void> {
  const dumps = (await asking.ask<Dump[]>("dumps", { ...placeOf() })) ?? [];
  const selectionLines = dumps.filter(({ status }) => status === "unchanged").map(({ line }) => line);
  if (selectionLines.length) await vscode.commands.executeCommand("editor.fold", { selectionLines, levels: 1 });
}

async function findPass(asking: Asking, uri = placeOf()?.uri): Promise<void> {
  const op = await vscode.window.showInputBox({ placeHolder: "The op to find, such as vector.contract" });
  const found = uri && op ? await asking.ask<Dump[]>("dumps", { uri, op: op.trim() }) : undefined;
  if (found?.length) await showDifference(asking, { uri: uri!, index: found[0].index });
  else if (found) void vscode.window.showInformationMessage(`No dump has a ${op}.`);
}

class Passes implements vscode.TreeDataProvider<Dump>, vscode.Disposable {
  uri?: string;
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly tree = vscode.window.createTreeView("mlir-ls.passes", { treeDataProvider: this });
  private readonly listeners: vscode.Disposable[];
  private watcher?: vscode.FileSystemWatcher;
  private timer?: NodeJS.Timeout;
  private showsUnchanged = false;
  private symbol = "";

  constructor(private readonly asking: Asking) {
    const follow = () => {
      const document = vscode.window.activeTextEditor?.document;
      if (document?.languageId === "mlir" && document.uri.scheme === "file" && isLog(document)) this.show(document.uri);
    };
    this.listeners = [
      vscode.window.onDidChangeActiveTextEditor(follow),
      vscode.workspace.onDidOpenTextDocument(follow),
      vscode.workspace.onDidChangeTextDocument(({ document }) => `${document.uri}` === this.uri && this.refreshSoon()),
    ];
    follow();
  }

  /** A file that is too big for extensions has a tab, but no editor. */
  async choose(given?: vscode.Uri): Promise<void> {
    const tab = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    const open = tab instanceof vscode.TabInputText && tab.uri.scheme === "file" ? tab.uri : undefined;
    const uri = given ?? open ?? (await vscode.window.showOpenDialog({ canSelectFolders: true }))?.[0];
    if (!uri) return;
    await this.show(uri);
    await vscode.commands.executeCommand("mlir-ls.passes.focus");
  }

  toggleUnchanged(): void {
    this.showsUnchanged = !this.showsUnchanged;
    this.changes.fire();
  }

  async filter(): Promise<void> {
    const dumps = (await this.asking.ask<Dump[]>("dumps", { uri: this.uri })) ?? [];
    const symbols = [...new Set(dumps.map(({ symbol }) => symbol).filter(Boolean))].sort();
    const chosen = await vscode.window.showQuickPick(["All functions", "Another function…", ...symbols]);
    const typed = chosen === "Another function…" ? await vscode.window.showInputBox({ value: "@" }) : chosen;
    if (typed === undefined) return;
    this.symbol = typed.startsWith("@") ? typed : "";
    this.changes.fire();
  }

  async getChildren(parent?: Dump): Promise<Dump[]> {
    if (parent || !this.uri) return [];
    const dumps = (await this.asking.ask<Dump[]>("dumps", { uri: this.uri, symbol: this.symbol })) ?? [];
    const shown = dumps.filter(({ status }) => this.showsUnchanged || status !== "unchanged");
    const name = decodeURIComponent(this.uri.split("/").pop()!);
    this.tree.description = `${this.symbol || name}: ${shown.length} of ${dumps.length}`;
    return shown;
  }

  getTreeItem(dump: Dump): vscode.TreeItem {
    const [command, given] = dump.status === "changed" ? ["showDifference", { uri: this.uri, index: dump.index }] : ["showDump", dump];
    return {
      label: dump.title,
      description: dump.verdict,
      tooltip: `Dump ${dump.index + 1}, on line ${dump.line + 1}: ${dump.title}`,
      iconPath: new vscode.ThemeIcon(ICONS[dump.status]),
      command: { title: "Show", command: `mlir-ls.${command}`, arguments: [given] },
    };
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.watcher?.dispose();
    vscode.Disposable.from(this.tree, this.changes, ...this.listeners).dispose();
  }

  private show(uri: vscode.Uri): Thenable<unknown> | undefined {
    if (this.uri === `${uri}`) return undefined;
    [this.uri, this.symbol] = [`${uri}`, ""];
    this.watcher?.dispose();
    this.watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*"));
    this.watcher.onDidChange((changed) => `${changed}` === this.uri && this.refreshSoon());
    this.changes.fire();
    return vscode.commands.executeCommand("setContext", "mlir-ls.hasLog", true);
  }

  /** Also while the log keeps growing. */
  private refreshSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.changes.fire();
    }, REFRESH_MS);
  }
}

const BANNER = /^(?!\s*\/\/.*\/\/ -).{0,200}?(\/\/ -----\/\/|\/\/ \*\*\*) IR Dump (After|Before) /m;
const LINES_SEARCHED = 2000;

export function isLog(document: vscode.TextDocument): boolean {
  return BANNER.test(document.getText(new vscode.Range(0, 0, LINES_SEARCHED, 0)));
}
