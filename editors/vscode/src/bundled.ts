// The server that comes with the extension: wheels, installed offline into a private environment.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { configuredProgram, onPath, SECTION } from "./programs";

const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];

/** Its program, installed first if need be; undefined if the user declines. */
export async function bundledServer(
  context: vscode.ExtensionContext,
  userAgrees: () => Promise<boolean>,
): Promise<string | undefined> {
  const environment = path.join(context.globalStorageUri.fsPath, "environment");
  const wheels = await filesIn(context.asAbsolutePath("out/wheels"));
  const record = path.join(environment, "wheels.sha256");
  const wanted = await digest(wheels);
  const installed = await fs.readFile(record, "utf8").catch(() => undefined);
  const server = programIn(environment, "mlir-ls");
  if (installed === wanted && (await succeeds(server, "--version"))) return server;

  // Who agreed once is not asked again when the extension, or the Python under the environment, has changed.
  if (installed === undefined && !(await userAgrees())) return undefined;
  const progress = { location: vscode.ProgressLocation.Notification, title: "Installing mlir-ls" };
  await vscode.window.withProgress(progress, async () => {
    await run(await findPython(), "-I", "-m", "venv", "--clear", environment);
    await run(programIn(environment, "python"), "-I", "-m", "pip", "--isolated", "install", "--no-index", ...wheels);
    await fs.writeFile(record, wanted);
  });
  return server;
}

async function findPython(): Promise<string> {
  const configured = await configuredProgram("python");
  for (const python of configured ? [configured] : await Promise.all(PYTHONS.map(onPath))) {
    if (python && (await succeeds(python, "-I", "-c", "import sys; sys.exit(sys.version_info < (3, 11))"))) {
      return python;
    }
  }
  const fault = configured ? `${configured} is not that` : "none is on PATH";
  throw new Error(`mlir-ls needs Python 3.11 or later, and ${fault}. Install one, or set ${SECTION}.python.`);
}

function programIn(environment: string, name: string): string {
  return path.join(environment, process.platform === "win32" ? `Scripts/${name}.exe` : `bin/${name}`);
}

async function filesIn(folder: string): Promise<string[]> {
  return (await fs.readdir(folder)).sort().map((name) => path.join(folder, name));
}

async function digest(files: string[]): Promise<string> {
  const hash = createHash("sha256");
  for (const file of files) hash.update(await fs.readFile(file));
  return hash.digest("hex");
}

async function run(program: string, ...args: string[]): Promise<void> {
  await promisify(execFile)(program, args).catch((error) => {
    // venv explains on stdout that Debian's python3-venv is missing.
    throw new Error(`Installing mlir-ls failed: ${error.stderr || error.stdout || error.message}`);
  });
}

function succeeds(program: string, ...args: string[]): Promise<boolean> {
  return run(program, ...args).then(
    () => true,
    () => false,
  );
}
