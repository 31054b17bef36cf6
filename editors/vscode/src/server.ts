// Finds the server, starts and stops it, and keeps the status item true.

import * as vscode from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import { bundledServer } from "./bundled";
import { configuredProgram, onPath, SECTION } from "./programs";
import { Status } from "./status";

// Other schemes, such as the old side of a diff, would fill the list of problems with files that cannot be edited.
const DOCUMENTS = [
  { language: "mlir", scheme: "file" },
  { language: "mlir", scheme: "untitled" },
  { language: "tablegen", scheme: "file" },
];

export class Server {
  readonly log = vscode.window.createOutputChannel("mlir-ls", { log: true });
  private readonly status = new Status(DOCUMENTS);
  private client?: LanguageClient;
  private restarts = 0;
  private latestStart = Promise.resolve();

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(this.log, this.status);
  }

  restart(): Promise<void> {
    return (this.latestStart = this.start(++this.restarts));
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // It throws for a server that has not started or does not answer, and ends the process all the same.
    await client?.dispose().catch((error) => this.log.warn(String(error)));
  }

  async request<Result>(method: string, parameters: object): Promise<Result> {
    await this.latestStart;
    if (!this.client) throw new Error("mlir-ls is not running.");
    return this.client.sendRequest(method, parameters);
  }

  /** A start may wait long for the user's answer, so a later one overtakes it, and it then shows nothing more. */
  private async start(turn: number): Promise<void> {
    const isLatest = () => turn === this.restarts;
    await this.stop();
    if (!isLatest()) return;
    this.status.set("starting", "Looking for the server.");
    try {
      const program =
        (await configuredProgram("path")) ??
        (await onPath("mlir-ls")) ??
        (await bundledServer(this.context, async () => isLatest() && this.offerToInstall()));
      if (!program || !isLatest()) return;
      this.client = this.clientFor(program);
      await this.client.start();
      this.log.info(`Started ${program}`);
    } catch (error) {
      if (isLatest()) void this.report(error instanceof Error ? error.message : String(error));
    }
  }

  private async offerToInstall(): Promise<boolean> {
    this.status.set("stopped", "The server is not installed.");
    const offer = "mlir-ls is not on PATH. Install the bundled copy in a private environment? Nothing is downloaded.";
    return (await vscode.window.showInformationMessage(offer, "Install", "Not Now")) === "Install";
  }

  private clientFor(program: string): LanguageClient {
    const client = new LanguageClient(
      SECTION,
      // Away from the workspace, so that none of its files is taken for a program or a module.
      { command: program, options: { cwd: this.context.extensionPath } },
      {
        documentSelector: DOCUMENTS,
        outputChannel: this.log,
        initializationOptions: () => ({ [SECTION]: vscode.workspace.getConfiguration(SECTION) }),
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

  private async report(message: string): Promise<void> {
    this.log.error(message);
    this.status.set("stopped", message);
    if (await vscode.window.showErrorMessage(message, "Open Settings")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", `@ext:${this.context.extension.id}`);
    }
  }
}
