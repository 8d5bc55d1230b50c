// `tsc --checkJs` for the scripts added after 1.0.0. The command itself would also report on every
// released script that one of them imports, so the compiler is asked file by file.

import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

import ts from "typescript";

import { RELEASED } from "./released.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const root = resolve(here, "../..");
const released = new Set(RELEASED.map((path) => resolve(root, path)));

const { config } = ts.readConfigFile(resolve(here, "tsconfig.json"), ts.sys.readFile);
const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, here);
const checked = fileNames.filter((name) => !released.has(resolve(name)));
const program = ts.createProgram(checked, options);
const problems = [
  ...errors,
  ...program.getOptionsDiagnostics(),
  ...checked
    .map((name) => program.getSourceFile(name))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]),
];

const host = { getCanonicalFileName: String, getCurrentDirectory: () => root, getNewLine: () => "\n" };
console.log(ts.formatDiagnostics(problems, host) || `No type errors in ${checked.length} scripts.`);
process.exitCode = problems.length ? 1 : 0;
