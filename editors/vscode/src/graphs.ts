// A picture of a function's blocks or of an op's slice, beside the text. Graphviz lays it out, and escapes all text.

import { randomBytes } from "node:crypto";
import * as vscode from "vscode";
import { Asking } from "./asking";

export function registerGraphs(asking: Asking): vscode.Disposable {
  return vscode.commands.registerTextEditorCommand("mlir-ls.showGraph", async ({ document, selection, viewColumn }) => {
    const params = { textDocument: { uri: `${document.uri}` }, line: selection.active.line };
    const graph = await asking.ask<{ dot: string } | null>("graph", params);
    if (!graph) return;
    const viz = await (await import("@viz-js/viz")).instance();
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const options = { enableScripts: true, localResourceRoots: [] };
    const panel = vscode.window.createWebviewPanel("mlir-ls.graph", `Graph of line ${params.line + 1}`, beside, options);
    panel.webview.html = pageWith(viz.renderString(graph.dot, { format: "svg_inline" }));
    panel.webview.onDidReceiveMessage((line: number) =>
      vscode.window.showTextDocument(document, { viewColumn, selection: new vscode.Range(line - 1, 0, line - 1, 0) }),
    );
  });
}

function pageWith(svg: string): string {
  const nonce = randomBytes(16).toString("hex");
  return `<!DOCTYPE html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
<style nonce="${nonce}">
  svg { zoom: 0.75; } /* Graphviz measures in points, and the editor in pixels. */
  .graph > polygon { fill: none; }
  text { fill: var(--vscode-editor-foreground); }
  .node polygon, .edge path { stroke: var(--vscode-editor-foreground); }
  .edge polygon { stroke: none; fill: var(--vscode-editor-foreground); }
  .node { cursor: pointer; pointer-events: all; }
  .node:hover polygon { fill: var(--vscode-list-hoverBackground); }
</style>
${svg}
<script nonce="${nonce}">
  const editor = acquireVsCodeApi();
  for (const node of document.querySelectorAll(".node")) node.onclick = () => editor.postMessage(Number(node.id.slice(1)));
</script>`;
}
