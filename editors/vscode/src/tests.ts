// Lit tests: the lenses' commands, and the Testing view.

import * as vscode from "vscode";
import { WorkspaceEdit } from "vscode-languageclient";
import { Asking, mayRun, Place, placeOf } from "./asking";
import { Server } from "./server";

interface Result {
  hasPassed: boolean;
  output: string;
  failures: { range: { start: vscode.Position }; message: string }[];
}

export function registerTests(server: Server, asking: Asking): vscode.Disposable {
  const controller = vscode.tests.createTestController("mlir-ls", "Lit tests");

  const itemOf = (uri: vscode.Uri): vscode.TestItem => {
    const names = vscode.workspace.asRelativePath(uri).split("/").filter(Boolean);
    let [items, item] = [controller.items, undefined as vscode.TestItem | undefined];
    for (const [depth, name] of names.entries()) {
      item = items.get(name) ?? controller.createTestItem(name, name, depth === names.length - 1 ? uri : undefined);
      items.add(item);
      items = item.children;
    }
    return item!;
  };

  controller.resolveHandler = controller.refreshHandler = async () => {
    for (const { uri } of vscode.workspace.workspaceFolders ?? []) {
      if (!(await vscode.workspace.findFiles(new vscode.RelativePattern(uri, "**/*.mlir"), undefined, 1)).length) continue;
      for (const each of (await asking.ask<string[]>("tests", { uri: `${uri}` })) ?? []) itemOf(vscode.Uri.parse(each));
    }
  };

  const runTests = async (request: vscode.TestRunRequest, token?: vscode.CancellationToken) => {
    if (!mayRun()) return;
    const leaves = (item: vscode.TestItem): vscode.TestItem[] =>
      request.exclude?.includes(item) ? [] : item.uri ? [item] : [...item.children].flatMap(([, each]) => leaves(each));
    const run = controller.createTestRun(request);
    for (const item of (request.include ?? [...controller.items].map(([, each]) => each)).flatMap(leaves)) {
      run.started(item);
      await vscode.workspace.textDocuments.find(({ uri, isDirty }) => isDirty && `${uri}` === `${item.uri}`)?.save();
      const result = await asking.ask<Result>("runTest", { uri: `${item.uri}` }, token ?? run.token);
      if (!result) break;
      run.appendOutput(result.output.replace(/\r?\n/g, "\r\n"), undefined, item);
      if (result.hasPassed) run.passed(item);
      else run.failed(item, messagesOf(item.uri!, result));
      vscode.window.setStatusBarMessage(`${item.label} ${result.hasPassed ? "passed" : "failed"}`, 10_000);
    }
    run.end();
  };
  const profile = controller.createRunProfile("lit", vscode.TestRunProfileKind.Run, runTests, true);

  const updateChecks = async (place?: Partial<Place>) => {
    const result = await asking.run<{ edit: WorkspaceEdit; count: number }>("Updating checks", "updateChecks", { ...place });
    if (result && !result.count) void vscode.window.showInformationMessage("The checks pass as they are.");
    else if (result) await vscode.workspace.applyEdit(await server.runningClient!.protocol2CodeConverter.asWorkspaceEdit(result.edit));
  };

  const commands = {
    runTest: (given?: Place) => {
      const place = placeOf(given);
      return place && runTests(new vscode.TestRunRequest([itemOf(vscode.Uri.parse(place.uri))], [], profile));
    },
    showOutput: async (given?: Place) => {
      const place = placeOf(given);
      const result = place && (await asking.run<{ text: string }>("Running the compiler", "testOutput", place));
      const options = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      if (result) await vscode.window.showTextDocument(asking.view("output", {}, result.text), options);
    },
    updateChecks: (given?: Place) => updateChecks({ uri: placeOf(given)?.uri }),
    updateFunctionChecks: () => updateChecks(placeOf()),
  };
  return vscode.Disposable.from(
    controller,
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`mlir-ls.${name}`, run)),
  );
}

function messagesOf(uri: vscode.Uri, { failures, output }: Result): vscode.TestMessage[] {
  if (!failures.length) return [new vscode.TestMessage(output)];
  return failures.map(({ range: { start }, message }) =>
    Object.assign(new vscode.TestMessage(message), { location: new vscode.Location(uri, new vscode.Position(start.line, start.character)) }),
  );
}
