#!/usr/bin/env node
// The npm package's command: runs the program for this system, which is in the package.
import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { fileURLToPath } from "node:url";

/** @param {string} message */
function giveUp(message) {
  console.error(`floatspec: ${message}`);
  process.exit(2);
}

const system = `${process.platform}-${process.arch}`;
const file = process.platform === "win32" ? "floatspec.exe" : "floatspec";
const program = fileURLToPath(new URL(`${system}/${file}`, import.meta.url));
if (!fs.existsSync(program)) {
  giveUp(`this package has no program for ${system}; build floatspec from source`);
}

// Ctrl-C reaches the program directly. If it were passed on too, the program would take it for a
// second one, and end without its report.
process.on("SIGINT", () => {});
process.on("SIGTERM", () => child.kill("SIGTERM"));
process.on("SIGHUP", () => child.kill("SIGHUP"));

// The program repeats its name in the commands that it suggests.
const child = spawn(program, process.argv.slice(2), { argv0: "floatspec", stdio: "inherit" });
child.on("error", (error) => giveUp(error.message));
child.on("exit", (status, signal) => {
  process.exit(signal === null ? (status ?? 2) : 128 + os.constants.signals[signal]);
});
