// The server that comes with the extension: wheels, installed into a private environment.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { configuredProgram, onPath, SECTION } from "./programs";

const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
// The server runs without these.
const OPTIONAL = /^islpy\b/;
const LIST_REQUIREMENTS = "import importlib.metadata as m; print(*m.requires('mlir-ls'), sep='\\n')";

let installation: Promise<unknown> | undefined;

/** Its program, installed first if need be; undefined if the user declines. */
export async function bundledServer(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
  userAgrees: () => Promise<boolean>,
): Promise<string | undefined> {
  // A restart in the middle of an installation must not clear its folder.
  await installation;
  const environment = path.join(context.globalStorageUri.fsPath, "environment");
  const wheels = await filesIn(context.asAbsolutePath("out/wheels"));
  const record = path.join(environment, "wheels.sha256");
  const wanted = await digest(wheels);
  const installed = await fs.readFile(record, "utf8").catch(() => undefined);
  const server = programIn(environment, "mlir-ls");
  if (installed === wanted && (await succeeds(server, "--version"))) return server;

  // Who agreed once is not asked again after a failure, or when the extension or the environment's Python has changed.
  if (installed === undefined && !installation && !(await userAgrees())) return undefined;
  const progress = { location: vscode.ProgressLocation.Notification, title: "Installing mlir-ls" };
  const installing = Promise.resolve(installation).then(() =>
    vscode.window.withProgress(progress, async () => {
      await install(environment, wheels, log);
      await fs.writeFile(record, wanted);
    }),
  );
  installation = installing.catch(() => {});
  await installing;
  return server;
}

async function install(environment: string, wheels: string[], log: vscode.LogOutputChannel): Promise<void> {
  const fail = (advice: string) => (error: Error) => {
    log.error(error.message);
    throw new Error(`Installing mlir-ls failed: ${advice}`);
  };
  const base = await findPython();
  await run(base, "-I", "-m", "venv", "--clear", environment).catch(
    fail(`${base} made no environment. On Debian and Ubuntu, install python3-venv; or set ${SECTION}.python.`),
  );
  const python = programIn(environment, "python");
  const pip = ["-I", "-m", "pip", "install", "--no-input", "--no-user", "--disable-pip-version-check"];
  const offline = [...pip, "--isolated", "--no-index"];
  const own = wheels.find((wheel) => path.basename(wheel).startsWith("mlir_ls-"))!;
  if (await succeeds(python, ...offline, "--find-links", path.dirname(own), own)) return;

  // One at a time, since pip refuses all if one does not fit. It then looks in the index only for what is missing.
  await run(python, ...offline, "--no-deps", own).catch(fail(`pip refused it. See the log, or set ${SECTION}.python.`));
  for (const wheel of wheels) if (wheel !== own) await succeeds(python, ...offline, "--no-deps", wheel);
  const requirements = (await run(python, "-I", "-c", LIST_REQUIREMENTS)).trim().split(/\r?\n/);
  await run(python, ...pip, "--prefer-binary", ...requirements.filter((each) => !OPTIONAL.test(each))).catch(
    fail(
      "pip could not get the libraries that are not bundled for this Python and system. " +
        `Check your network and pip's configuration, or set ${SECTION}.python to another Python.`,
    ),
  );
  for (const optional of requirements.filter((each) => OPTIONAL.test(each))) {
    await run(python, ...pip, "--only-binary=:all:", "--retries=1", optional).catch((error) =>
      log.warn(`mlir-ls is installed without ${optional.match(OPTIONAL)}: ${error.message}`),
    );
  }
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

async function run(program: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args).catch((error) => {
    // venv explains on stdout that Debian's python3-venv is missing.
    throw new Error(error.stderr || error.stdout || error.message);
  });
  return stdout;
}

function succeeds(program: string, ...args: string[]): Promise<boolean> {
  return run(program, ...args).then(
    () => true,
    () => false,
  );
}
