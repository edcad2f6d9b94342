// Runs Python under an interpreter that is an npm package, found from the current directory.
//
//   node host.mjs NAME            the adapter, on standard input and output
//   node host.mjs NAME SCRIPT     any other script
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";

const require = createRequire(path.join(process.cwd(), "host.js"));
const pause = new Int32Array(new SharedArrayBuffer(4));

/**
 * Repeats a read or write for as long as a non-blocking descriptor is not ready.
 * @param {() => number} transfer
 * @returns {number} bytes moved
 */
function blocking(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") {
        throw error;
      }
      Atomics.wait(pause, 0, 0, 1);
    }
  }
}

/** @param {Uint8Array} buffer */
function read(buffer) {
  return blocking(() => fs.readSync(0, buffer, 0, buffer.length, null));
}

/** @param {string | Uint8Array} data */
function write(data) {
  const bytes = Buffer.from(data);
  for (let done = 0; done < bytes.length; ) {
    done += blocking(() => fs.writeSync(1, bytes, done));
  }
  return bytes.length;
}

const chunk = Buffer.alloc(1 << 16);
let unread = "";

/** The next line with its newline, or "" at the end of the input. */
function readLine() {
  let size = 1;
  while (size > 0 && !unread.includes("\n")) {
    size = read(chunk);
    unread += chunk.toString("latin1", 0, size);
  }
  const line = unread.slice(0, unread.indexOf("\n") + 1 || unread.length);
  unread = unread.slice(line.length);
  return line;
}

/**
 * @callback Runner
 * @param {string} source
 * @param {string} directory the package's
 * @returns {void | Promise<void>}
 */

/**
 * @param {string} source of the adapter, or of any other program
 * @param {string} definition Python lines that make through_javascript a built-in name
 */
function withJavaScript(source, definition = "") {
  return source.replace(/^HOST_HAS_JAVASCRIPT = False$/m, `${definition}HOST_HAS_JAVASCRIPT = True`);
}

/** @type {Runner} */
function runSkulpt(source, directory) {
  const Sk = require(directory);
  Sk.configure({
    __future__: Sk.python3,
    output: write,
    inputfun: readLine,
    inputfunTakesPrompt: true,
    read(/** @type {string} */ name) {
      if (!(name in Sk.builtinFiles.files)) {
        throw new Error(`no file ${name}`);
      }
      return Sk.builtinFiles.files[name];
    },
  });
  // Skulpt's own eval is a stub, and the adapter needs one to try reproducers.
  Sk.builtins[Sk.fixReserved("eval")] = new Sk.builtin.func(
    (/** @type {unknown} */ text) =>
      Sk.importMainWithBody("<eval>", false, `import math\nvalue = ${Sk.ffi.remapToJs(text)}`).$d
        .value,
  );
  // Nor has it an exec, which the adapter needs only to define the function f of a route.
  Sk.builtins[Sk.fixReserved("exec")] = new Sk.builtin.func(
    (/** @type {unknown} */ text, /** @type {any} */ scope) => {
      const module = Sk.importMainWithBody("<exec>", false, `import math\n${Sk.ffi.remapToJs(text)}`);
      scope.mp$ass_subscript(new Sk.builtin.str("f"), module.$d.f);
      return Sk.builtin.none.none$;
    },
  );
  Sk.builtins.through_javascript = new Sk.builtin.func((/** @type {unknown} */ value) =>
    Sk.ffi.remapToPy(Sk.ffi.remapToJs(value)),
  );
  Sk.importMainWithBody("<stdin>", false, withJavaScript(source));
}

const OLDEST_BRYTHON = "3.8.10";

/**
 * Before 3.13, runPythonSource is missing or takes other arguments, so this does its steps.
 * @param {any} brython
 * @param {string} source
 */
function runOlderBrython(brython, source) {
  const name = "__main__";
  Object.assign(globalThis, { window: globalThis });
  brython.BigInt ??= BigInt;
  brython.parse_options?.();
  brython.brython();
  brython.script_path ??= brython.brython_path;
  brython.meta_path = brython.$meta_path.slice();
  brython.url2name = { ...brython.url2name, [name]: name };
  brython.imported[name] ??= {};
  const tree = brython.py2js({ src: source, filename: name }, name, name, brython.builtins_scope);
  new Function("$B", "_b_", `var $locals_${name} = {};\n${tree.to_js()}`)(brython, brython.builtins);
}

/** @type {Runner} */
function runBrython(source, directory) {
  const { version } = require(path.join(directory, "package.json"));
  if (version.localeCompare(OLDEST_BRYTHON, "en", { numeric: true }) < 0) {
    fail(`Brython ${version} is too old. floatspec runs ${OLDEST_BRYTHON} and later.`, 2);
  }
  const ignore = () => undefined;
  const location = pathToFileURL(path.join(directory, "brython.js"));
  const script = { src: location.href };
  // As much of a browser as Brython touches while it starts.
  const browser = Object.assign(globalThis, {
    self: globalThis,
    location,
    module: {},
    name: "",
    addEventListener: ignore,
    HTMLElement: Object,
    customElements: { define: ignore },
    document: {
      currentScript: script,
      dispatchEvent: ignore,
      getElementsByTagName: (/** @type {string} */ tag) => (tag === "script" ? [script] : []),
      querySelectorAll: () => [],
    },
  });
  if (!("difference" in Set.prototype)) {
    Object.defineProperty(Set.prototype, "difference", {
      value(/** @type {Set<unknown>} */ other) {
        return new Set([...this].filter((item) => !other.has(item)));
      },
    });
  }
  for (const name of ["brython.js", "brython_stdlib.js"]) {
    vm.runInThisContext(fs.readFileSync(path.join(directory, name), "utf8"), { filename: name });
  }
  const brython = Reflect.get(browser, "__BRYTHON__");
  brython.builtins.input = readLine;
  brython.builtins.print = (/** @type {unknown} */ text) => {
    write(`${text}\n`);
    return brython.builtins.None;
  };
  try {
    if (brython.implementation[1] < 13) {
      runOlderBrython(brython, source);
    } else {
      const definition =
        "import builtins, javascript\nbuiltins.through_javascript = javascript.Number\n";
      brython.runPythonSource(withJavaScript(source, definition), { id: "__main__" });
    }
  } catch (error) {
    // A Python exception is no Error, and Brython has printed its traceback.
    throw error instanceof Error ? error : new Error("the program raised an exception");
  }
}

/** @type {(source: string, directory: string) => Promise<void>} */
async function runPyodide(source, directory) {
  const pyodide = await require(directory).loadPyodide();
  pyodide.setStdin({ read });
  pyodide.setStdout({ write });
  const definition = "import builtins, js\nbuiltins.through_javascript = js.Number\n";
  pyodide.runPython(withJavaScript(source, definition));
}

/** @param {string} token of a str */
function readStr(token) {
  return token.slice(2).replace(/\\([0-9a-f]+);/g, (_, code) => String.fromCodePoint(parseInt(code, 16)));
}

const HAS_ROUTE = /^\d+ \w+@.*\n/;

/**
 * Monty has neither eval nor exec, so a request that holds source becomes source itself.
 * @param {string[]} words of a request
 * @returns {string} statements that print its reply
 */
function statementsFor(words) {
  if (words[1] === "evaluate") {
    return `print(answer(["${words[0]}", "float"], lambda: ${readStr(words[2])}))\n`;
  }
  const list = JSON.stringify(words);
  if (!words[1]?.includes("@")) {
    return `print(answer(${list}))\n`;
  }
  // A route's source may raise as it is defined, when it imports a module or warms its function up.
  const source = readStr(words[words.length - 1]).replace(/^(?=.)/gm, "    ");
  const failure = `import_failure(${JSON.stringify(words[1].split("@")[0])})`;
  return (
    `try:\n${source}    print(answer_route(${list}, f))\n` +
    `except Exception as error:\n    print("${words[0]}" + (${failure} or write_exception(error)))\n`
  );
}

/**
 * From 0.0.19. A session keeps its globals, so it is fed the adapter and then each request.
 * @param {any} Monty
 * @param {string} source
 */
async function runMontySession(Monty, source) {
  const pool = await Monty.create();
  const session = await pool.checkout();
  const options = {
    printCallback(/** @type {string} */ _stream, /** @type {string} */ text) {
      write(text);
    },
  };
  try {
    await session.feedRun(`def input():\n    return ""\n${source}`, options);
    for (let line; source.includes("def serve_lines") && (line = readLine()); ) {
      const words = line.trim().split(" ");
      try {
        await session.feedRun(statementsFor(words), options);
      } catch (error) {
        if (words[1] === "evaluate" && !/Crash/.test(String(error))) {
          write(`${words[0]} unsupported\n`);
        } else if (HAS_ROUTE.test(line) && /Syntax|NotImplemented/.test(String(error))) {
          write(`${words[0]} raise SyntaxError\n`);
        } else {
          throw error;
        }
      }
    }
  } finally {
    await pool.close();
  }
}

/**
 * Up to 0.0.18. Each program starts afresh, and the adapter's asks the host for its input.
 * @param {any} Monty
 * @param {string} source
 */
function runMontyProgram(Monty, source) {
  const definitions = source.split("# Exported programs stop here.")[0];
  const options = {
    externalFunctions: { input },
    printCallback(/** @type {string} */ _stream, /** @type {string} */ text) {
      write(text);
    },
  };
  /**
   * Compiles requests with routes into one more copy of the adapter, or into several if that fails.
   * @param {string[][]} requests the words of each
   */
  function answerRoutes(requests) {
    const calls = requests.map(statementsFor);
    let program;
    try {
      program = new Monty(definitions + calls.join(""));
    } catch {
      if (requests.length === 1) {
        write(`${requests[0][0]} raise SyntaxError\n`);
      } else {
        answerRoutes(requests.slice(0, requests.length >> 1));
        answerRoutes(requests.slice(requests.length >> 1));
      }
      return;
    }
    program.run(options);
  }
  /** Answers by itself what holds source. */
  function input() {
    const line = readLine();
    const words = line.trim().split(" ");
    if (HAS_ROUTE.test(line)) {
      const requests = [words];
      while (HAS_ROUTE.test(unread)) {
        requests.push(readLine().trim().split(" "));
      }
      answerRoutes(requests);
    } else if (words[1] === "evaluate") {
      try {
        new Monty(definitions + statementsFor(words)).run(options);
      } catch {
        write(`${words[0]} unsupported\n`);
      }
    } else {
      return line;
    }
    return "\n";
  }
  new Monty(source).run(options);
}

/** @type {(source: string, directory: string) => Promise<void>} */
async function runMonty(source, directory) {
  const manifest = require(path.join(directory, "package.json"));
  let entry = manifest.exports?.["."] ?? manifest.main ?? "index.js";
  while (typeof entry === "object") {
    entry = entry.node ?? entry.import ?? entry.default;
  }
  const { Monty } = await import(pathToFileURL(path.join(directory, entry)).href);
  const program = source.replace(/^HOST_COMPILES = False$/m, "HOST_COMPILES = True");
  if (typeof Monty?.create === "function") {
    await runMontySession(Monty, program);
  } else if (typeof Monty?.prototype?.run === "function") {
    runMontyProgram(Monty, program);
  } else {
    throw new Error(
      `Monty ${manifest.version} has an API that floatspec does not know. It supports 0.0.18, ` +
        "with new Monty(program).run(), and from 0.0.19, with Monty.create() and feedRun().",
    );
  }
}

/** @type {Map<string, {title: string, package: string, run: Runner}>} */
const interpreters = new Map([
  ["skulpt", { title: "Skulpt", package: "skulpt", run: runSkulpt }],
  ["brython", { title: "Brython", package: "brython", run: runBrython }],
  ["pyodide", { title: "Pyodide", package: "pyodide", run: runPyodide }],
  ["monty", { title: "Monty", package: "@pydantic/monty", run: runMonty }],
]);

/**
 * @param {string} message
 * @param {number} status
 * @returns {never}
 */
function fail(message, status) {
  fs.writeSync(2, `${message}\n`);
  process.exit(status);
}

const [name, script = new URL("../python/adapter.py", import.meta.url)] = process.argv.slice(2);
const interpreter = interpreters.get(name);
if (interpreter === undefined) {
  fail(`usage: node host.mjs ${[...interpreters.keys()].join("|")} [SCRIPT]`, 2);
}
const manifest = (require.resolve.paths(interpreter.package) ?? [])
  .map((modules) => path.join(modules, interpreter.package, "package.json"))
  .find((file) => fs.existsSync(file));
if (manifest === undefined) {
  fail(
    `${interpreter.title} is not installed in ${process.cwd()} or above it; ` +
      `run: npm install ${interpreter.package}`,
    2,
  );
}

// Standard output belongs to the Python program.
console.log = console.error;
const title = JSON.stringify(`${interpreter.title} ${require(manifest).version}`);
try {
  const source = fs
    .readFileSync(script, "utf8")
    .replace(/^\uFEFF/, "")
    .replace(/^HOST = ""$/m, () => `HOST = ${title}`)
    .replaceAll('eval("lambda a: +a")', "(lambda a: +a)");
  await interpreter.run(source, path.dirname(manifest));
} catch (error) {
  fail(String(error), 1);
}
process.exit(0);
