// "Run Passes": asks what to run and on what, and shows the log beside the source.

import * as vscode from "vscode";
import { Asking, mayRun, Place, placeOf } from "./asking";

interface Pipeline {
  flags: string;
  origin: string;
  program?: string;
}

interface Offers {
  scopes: { scope: string; label: string }[];
  suggestions: Pipeline[];
  passes: string[];
}

const PAUSE_MS = 500;

export function registerPipelines(asking: Asking): vscode.Disposable {
  let last: (Place & Pipeline) | undefined;
  let following: vscode.Disposable | undefined;

  const run = async (given?: Place | vscode.Uri) => {
    const place = placeOf(given);
    const offers = place && mayRun() ? await asking.ask<Offers>("pipelines", place) : undefined;
    if (!place || !offers) return;
    const scope = offers.scopes.length > 1 ? await vscode.window.showQuickPick(offers.scopes) : offers.scopes[0];
    const pipeline = scope && (await choosePipeline(offers, last));
    if (!pipeline) return;
    last = { ...place, ...scope, ...pipeline };
    const result = await asking.run<{ uri: string }>(`Running ${pipeline.flags}`, "runPasses", last);
    if (result) await vscode.window.showTextDocument(vscode.Uri.parse(result.uri), { viewColumn: vscode.ViewColumn.Beside });
  };

  const toggleFollowing = () => {
    const wasFollowing = following !== undefined;
    following?.dispose();
    following = undefined;
    if (wasFollowing) return;
    if (last) following = follow(asking, last);
    else void vscode.window.showInformationMessage("Run passes first.");
  };

  return vscode.Disposable.from(
    vscode.commands.registerCommand("mlir-ls.runPasses", run),
    vscode.commands.registerCommand("mlir-ls.followSource", toggleFollowing),
    { dispose: () => following?.dispose() },
  );
}

/** Runs again after each pause in the editing. The open log is reloaded from its file. */
function follow(asking: Asking, run: Place & Pipeline): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  let running: vscode.CancellationTokenSource | undefined;
  const stop = () => (clearTimeout(timer), running?.cancel());
  const item = vscode.window.createStatusBarItem("following", vscode.StatusBarAlignment.Right);
  Object.assign(item, { text: "$(sync) Passes follow edits", tooltip: `${run.flags}\nClick to stop.`, command: "mlir-ls.followSource" });
  item.show();
  const listener = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (`${document.uri}` !== run.uri || !contentChanges.length) return;
    stop();
    timer = setTimeout(() => asking.ask("runPasses", run, (running = new vscode.CancellationTokenSource()).token), PAUSE_MS);
  });
  return vscode.Disposable.from(item, listener, { dispose: stop });
}

/** What is typed is the first choice. The others finish its last word, and are then typed on from. */
function choosePipeline(offers: Offers, last?: Pipeline): Promise<Pipeline | undefined> {
  type Item = vscode.QuickPickItem & { pipeline?: Pipeline };
  const pick = vscode.window.createQuickPick<Item>();
  const item = (pipeline: Pipeline): Item => ({ label: pipeline.flags, description: pipeline.origin, pipeline, alwaysShow: true });
  const program = offers.suggestions.find((each) => each.program)?.program;
  const update = () => {
    const [, head, word] = /^(.*?)-*([\w-]*)$/s.exec(pick.value.replace(/(?<=[\s(,]|^)-+(?=[\w-]*$)/, ""))!;
    const isNested = /[(,]$/.test(head);
    const fitting = word ? offers.passes.filter((flag) => flag.includes(word) && flag !== `--${word}`) : [];
    pick.items = pick.value
      ? [
          item({ flags: pick.value, origin: "run this", program }),
          ...fitting.map((flag) => ({ label: head + flag.slice(isNested ? 2 : 0), alwaysShow: true })),
        ]
      : [...offers.suggestions, ...(last ? [{ ...last, origin: "the last run" }] : [])].map(item);
  };
  pick.placeholder = "Passes, such as --canonicalize --cse, or a pipeline, such as func.func(cse)";
  Object.assign(pick, { sortByLabel: false });
  pick.onDidChangeValue(update);
  update();
  pick.show();
  return new Promise<Pipeline | undefined>((resolve) => {
    pick.onDidHide(() => resolve(undefined));
    pick.onDidAccept(() => {
      const [chosen] = pick.activeItems;
      if (chosen?.pipeline) resolve({ flags: chosen.pipeline.flags, origin: "", program: chosen.pipeline.program });
      else if (chosen) pick.value = chosen.label;
    });
  }).finally(() => pick.dispose());
}
