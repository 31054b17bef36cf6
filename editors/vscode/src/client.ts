// The library's client, which can be ended at any moment.

import { setImmediate, setTimeout } from "node:timers/promises";
import { InitializeParams, LanguageClient, State } from "vscode-languageclient/node";

const START_PATIENCE_MS = 10_000;
// The most that `editor.foldingMaximumRegions` allows. The library always asks for 5,000.
const FOLDS = 65_000;

export class Client extends LanguageClient {
  private isEnded = false;

  async end(): Promise<void> {
    // Disposed of while it starts, also after a crash, it would go on to register its features for good.
    if (this.needsStop()) await Promise.race([this.start().catch(() => {}), setTimeout(START_PATIENCE_MS)]);
    // A request that came in the same batch as the order to stop has yet to take the connection, and would fail.
    await setImmediate();
    this.isEnded = true;
    if (this.state === State.Starting) this.serverProcess?.kill();
    // It throws for a server that has not started or does not answer, and ends the process all the same.
    await this.dispose().catch((error) => this.outputChannel.warn(String(error)));
  }

  /** What goes wrong with a server that is no longer wanted is for the log alone. */
  override error(message: string, data?: unknown, isShown: boolean | "force" = true): void {
    super.error(message, data, !this.isEnded && isShown);
  }

  protected override fillInitializeParams(parameters: InitializeParams): void {
    super.fillInitializeParams(parameters);
    parameters.capabilities.textDocument!.foldingRange!.rangeLimit = FOLDS;
  }
}
