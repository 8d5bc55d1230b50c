// The scripts that the checks leave alone, as paths from the repository's root.

import { readFileSync } from "node:fs";

export const RELEASED = readFileSync(new URL("released.txt", import.meta.url), "utf8")
  .split(/\r?\n/)
  .filter((line) => line && !line.startsWith("#"));
