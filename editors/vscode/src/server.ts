// Finds the server, starts and stops it, and keeps the status item true.

import * as vscode from "vscode";
import { State } from "vscode-languageclient/node";
import { bundledServer } from "./bundled";
import { Client } from "./client";
import { messageOf, showNotice } from "./notice";
import { configuredProgram, onPath, OPEN_SETTINGS, SECTION } from "./programs";
import { Release, Status } from "./status";

export const BYTECODE_SCHEME = "mlir-bytecode";
// Other schemes, such as the old side of a diff, would fill the list of problems with files that cannot be edited.
export const DOCUMENTS = [
  { language: "mlir", scheme: "file" },
  { language: "mlir", scheme: "untitled" },
  { language: "mlir", scheme: BYTECODE_SCHEME },
  // One dump of a log that is read from disk. The sides of a difference have other names than their text's own.
  { language: "mlir", scheme: "mlir-view", pattern: "**/[0-9]*" },
  { language: "tablegen", scheme: "file" },
];

export class Server {
  readonly log = vscode.window.createOutputChannel("mlir-ls", { log: true });
  private readonly status = new Status(DOCUMENTS, async ({ uri }) =>
    this.runningClient?.sendRequest<Release>("mlir-ls/release", { textDocument: { uri: `${uri}` } }),
  );
  private readonly starts = new vscode.EventEmitter<void>();
  readonly onDidStart = this.starts.event;
  private client?: Client;
  private failure?: vscode.Disposable;
  private restarts = 0;
  private starting?: Promise<void>;
  private stopped: Promise<unknown> = Promise.resolve();

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(this.log, this.status, this.starts);
  }

  get isWanted(): boolean {
    return this.restarts > 0;
  }

  get runningClient(): Client | undefined {
    return this.client?.isRunning() ? this.client : undefined;
  }

  /** For a command, which may be the first thing that needs the server. */
  async startedClient(): Promise<Client> {
    if (!this.isWanted) void this.restart();
    await this.starting;
    if (!this.runningClient) throw new Error("mlir-ls is not running: see the status bar.");
    return this.runningClient;
  }

  restart(): Promise<void> {
    return (this.starting = this.start());
  }

  /** A start may wait long for the user's answer, so a later one overtakes it, and it then shows nothing more. */
  private async start(): Promise<void> {
    const turn = ++this.restarts;
    const isLatest = () => turn === this.restarts;
    this.failure?.dispose();
    this.status.set("starting", "Looking for the server.");
    await this.stop();
    if (!isLatest()) return;
    try {
      const program =
        (await configuredProgram("path")) ??
        (await onPath("mlir-ls")) ??
        (await bundledServer(this.context, this.log, () => this.offerToInstall(isLatest)));
      if (!program || !isLatest()) return;
      this.client = this.clientFor(program);
      await this.client.start();
      this.log.info(`Started ${program}`);
      this.starts.fire();
    } catch (error) {
      if (isLatest()) this.report(messageOf(error));
    }
  }

  /** Also waits for a client that an earlier call is ending, so that two never serve at once. */
  async stop(): Promise<void> {
    this.stopped = Promise.all([this.stopped, this.client?.end()]);
    this.client = undefined;
    await this.stopped;
  }

  private async offerToInstall(isLatest: () => boolean): Promise<boolean> {
    // VS Code may deliver `mlir-ls.path` just after activation, and a notice cannot be taken back.
    await new Promise((resolve) => setTimeout(resolve, 2000));
    if (!isLatest()) return false;
    this.status.set("stopped", "The server is not installed.");
    const offer =
      "mlir-ls is not on PATH. Install the bundled copy in a private environment? " +
      "Any library that is not bundled for your Python and system is downloaded with pip.";
    return (await vscode.window.showInformationMessage(offer, "Install", "Not Now")) === "Install";
  }

  private clientFor(program: string): Client {
    const client = new Client(
      SECTION,
      // Away from the workspace, so that none of its files is taken for a program or a module.
      { command: program, options: { cwd: this.context.extensionPath } },
      {
        documentSelector: DOCUMENTS,
        outputChannel: this.log,
        initializationOptions: () => ({ [SECTION]: vscode.workspace.getConfiguration(SECTION) }),
        // The failure is reported in `restart`.
        initializationFailedHandler: () => false,
        synchronize: { configurationSection: SECTION },
      },
    );
    client.onDidChangeState(({ newState }) => {
      if (client !== this.client) return;
      if (newState === State.Starting) this.status.set("starting", program);
      else if (newState === State.Running) this.status.set("running", program);
      else this.status.set("stopped", `${program} has stopped.`);
    });
    return client;
  }

  private report(message: string): void {
    this.log.error(message);
    this.status.set("stopped", message);
    this.failure = showNotice(message, {
      "Try Again": ["mlir-ls.restart"],
      "Open Settings": [OPEN_SETTINGS, { query: `@ext:${this.context.extension.id}` }],
      "Show Log": ["mlir-ls.showLog"],
    });
  }
}
