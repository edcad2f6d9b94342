import { execFileSync } from "node:child_process";
import playwright from "playwright-core";

/** @param {string} program */
function pathOf(program) {
    return execFileSync("bash", ["-c", 'command -v "$0"', program]).toString().trim();
}

/**
 * Starts the system's own browser, headless. $CHROMIUM and $FIREFOX can name another program.
 * @param {string} name chromium or firefox
 */
export function launch(name = "chromium") {
    if (name === "chromium") {
        return playwright.chromium.launch({
            executablePath: pathOf(process.env.CHROMIUM ?? "chromium"),
            args: ["--disable-gpu", "--disable-quic"],
        });
    }
    // Playwright's `firefox` needs a patched build. This one speaks WebDriver BiDi to any.
    const firefox = /** @type {typeof playwright.firefox} */ (Reflect.get(playwright, "_bidiFirefox"));
    return firefox.launch({ executablePath: pathOf(process.env.FIREFOX ?? "firefox-esr") });
}
