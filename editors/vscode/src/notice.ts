// A notification that can be taken back. Of VS Code's kinds, only that for progress can.

import * as vscode from "vscode";

/** `links` maps each label to a command and its arguments. */
export function showNotice(message: string, links: Record<string, [string, ...unknown[]]>): vscode.Disposable {
  const actions = Object.entries(links).map(
    ([label, [command, ...args]]) => `[${label}](command:${command}?${encodeURIComponent(JSON.stringify(args))})`,
  );
  const withdrawal = new vscode.EventEmitter<void>();
  const withdrawn = new Promise(withdrawal.event);
  void vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, cancellable: true },
    (progress, cancellation) => {
      // A full bar stands still.
      progress.report({ message: `${message} ${actions.join(" · ")}`, increment: 100 });
      return Promise.race([withdrawn, new Promise(cancellation.onCancellationRequested)]);
    },
  );
  return new vscode.Disposable(() => withdrawal.fire());
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
