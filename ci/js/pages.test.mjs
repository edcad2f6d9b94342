// The pages that ci/check/pages wrote to the current directory, as a reader meets them.
//   node pages.test.mjs chromium|firefox
/* global document, getComputedStyle */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { launch } from "./browser.mjs";

/** @typedef {import("playwright-core").Page} Page */

const browserName = process.argv[2];
const browser = await launch(browserName);
const sharedPage = await browser.newPage(); // A new one costs more than most tests.
const PHONE = { viewport: { width: 360, height: 640 } };
const DESKTOP = { viewport: { width: 1280, height: 800 } };

/**
 * Runs `check` on a page, which must also log no error and load nothing but itself.
 * @param {string} title
 * @param {string} file
 * @param {(page: Page) => Promise<void>} check
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function test(title, file, check, options = {}) {
    // Playwright cannot turn scripts off or grant the clipboard in the system's Firefox.
    if (browserName === "firefox" && ("javaScriptEnabled" in options || options.permissions)) {
        return;
    }
    const { viewport = DESKTOP.viewport, ...special } = options;
    const isShared = Object.keys(special).length === 0;
    const page = isShared ? sharedPage : await browser.newPage(options);
    await page.setViewportSize(viewport ?? DESKTOP.viewport);
    page.setDefaultTimeout(20000);
    const address = pathToFileURL(file).href;
    /** @type {string[]} */
    const events = [];
    page.on("request", (request) => events.push(request.url().split(/[#?]/)[0]));
    page.on("console", (message) => events.push(message.text()));
    page.on("pageerror", (error) => events.push(error.message));
    try {
        await page.goto(address);
        await check(page);
        assert.deepEqual(events.filter((event) => event !== address), []);
        console.log(`ok in ${browserName}: ${title}`);
    } catch (error) {
        console.log(`FAILED in ${browserName}: ${title}\n`, error);
        process.exitCode = 1;
    }
    await page.removeAllListeners();
    await (isShared ? page.goto("about:blank") : page.close());
}

/** @param {Page} page */
function shownExpressions(page) {
    return page.locator("article .reproducer:visible").allTextContents();
}

/**
 * Goes back, and waits until the page has acted on that.
 * @param {Page} page
 */
async function goBack(page) {
    await page.evaluate(`new Promise((done) => {
        addEventListener("popstate", () => setTimeout(done, 50), { once: true });
        history.back();
    })`);
}

/**
 * Presses Tab until the selector has the focus, and then a key.
 * @param {Page} page
 * @param {string} selector
 * @param {string} key
 */
async function pressOn(page, selector, key) {
    for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
        assert.ok(presses < 60, `Tab does not reach ${selector}`);
        await page.keyboard.press("Tab");
    }
    await page.keyboard.press(key);
}

/** @param {import("playwright-core").Locator} element */
async function isOnScreen(element) {
    const box = await element.boundingBox();
    const screen = element.page().viewportSize();
    return (
        !!box && !!screen && box.x >= 0 && box.y >= 0 &&
        box.x + box.width <= screen.width && box.y + box.height <= screen.height
    );
}

/** Runs in the page: the lowest WCAG contrast ratio of any text, and the page's own luminance. */
function measureColours() {
    /** @param {string} colour */
    const luminance = (colour) =>
        (colour.match(/[\d.]+/g) ?? [])
            .slice(0, 3)
            .map((level) => Number(level) / 255)
            .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
            .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0);
    /** @type {(element: Element) => number} */
    const behind = (element) => {
        const colour = getComputedStyle(element).backgroundColor;
        const clear = colour === "rgba(0, 0, 0, 0)";
        return clear && element.parentElement ? behind(element.parentElement) : luminance(colour);
    };
    const ratios = [...document.querySelectorAll("main *")]
        .filter((element) => element.textContent)
        .map((element) => [luminance(getComputedStyle(element).color), behind(element)])
        .map((pair) => (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05));
    return { contrast: Math.min(...ratios), background: behind(document.body) };
}

/** @param {Page} page on a phone */
async function checkLooks(page) {
    // Playwright cannot choose the colour scheme of the system's Firefox.
    for (const colorScheme of /** @type {const} */ (["light", "dark"]).slice(0, browserName === "firefox" ? 1 : 2)) {
        await page.emulateMedia({ colorScheme });
        const { contrast, background } = await page.evaluate(measureColours);
        assert.ok(contrast >= 4.5, `contrast ${contrast} in ${colorScheme}`);
        assert.equal(background < 0.5, colorScheme === "dark");
    }
    await page.emulateMedia({ colorScheme: "light" });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
}

const faulty = JSON.parse(readFileSync("faulty.json", "utf8"));

await test("findings are filtered by area, harm and text", "faulty.html", async (page) => {
    assert.equal((await shownExpressions(page)).length, 5);
    await page.click("button[value=arithmetic]");
    assert.deepEqual(await shownExpressions(page), ["1.0 + 2.0", "1.0 // 0.1"]);
    await page.fill("#search", "arith-10");
    assert.deepEqual(await shownExpressions(page), ["1.0 // 0.1"]);
    assert.equal(await page.textContent("#shown"), "1 of 5, with 1 case");
    await page.click("button[value=arithmetic]");
    await page.fill("#search", "");
    await page.selectOption("#harm", "crash");
    assert.deepEqual(await shownExpressions(page), ["repr(1.5)"]);
});

await test("search finds what is shown, and nothing else", "faulty.html", async (page) => {
    /** @type {[string, string[]][]} */
    const searches = [
        ["expected 9.0", ["1.0 // 0.1"]],
        ["ARITH-1", ["1.0 + 2.0"]],
        ["ARITH-2", ["1.0 + 2.0"]],
        ["print(repr", []],
        ["arithmetic/sums", ["1.0 + 2.0"]],
        [faulty.findings[0].id, ["repr(1.5)"]],
    ];
    for (const [text, found] of searches) {
        await page.fill("#search", text);
        assert.deepEqual(await shownExpressions(page), found);
        assert.equal(await page.isVisible("#empty"), found.length === 0);
    }
    await page.selectOption("#harm", "missing");
    await page.click("button[value=hash]");
    await page.click("#clear");
    assert.equal((await shownExpressions(page)).length, 5);
    assert.equal(await page.locator("[aria-pressed=true]").count(), 0);
});

await test("search finds a part of a number", "many.html", async (page) => {
    await page.fill("#search", "5e-32");
    assert.equal(await page.locator("article:visible").count(), 1);
});

await test("a finding is found by each of its groups and their rules", "cause.html", async (page) => {
    const { groups } = JSON.parse(readFileSync("cause.json", "utf8"));
    const failing = groups.filter((/** @type {any} */ group) => group.counts.fail > 0).slice(0, 4);
    assert.equal(failing.length, 4);
    for (const { name, rule } of failing) {
        await page.fill("#search", rule);
        assert.equal(await page.locator("article:visible").count(), 1);
        await page.fill("#search", name);
        assert.ok(await page.getByText(`in the group ${name}`).first().isVisible(), name);
    }
});

await test("an area shows its own examples, also on a phone", "cause.html", async (page) => {
    assert.match(await page.innerText("#worst"), /^The area with the highest share of failures is compare, which covers ==/);
    assert.match(await page.innerText("button[value=compare]"), /==, < and the other comparisons/);
    await page.click("button[value=compare]");
    const areas = page.locator(".case:visible");
    assert.ok(await isOnScreen(page.locator("article h3").first()));
    assert.equal(await areas.and(page.locator(":not([data-area=compare])")).count(), 0);
}, PHONE);

await test("an area's filter hides a finding's examples from other areas", "spread.html", async (page) => {
    await page.click("button[value=hash]");
    assert.deepEqual(await shownExpressions(page), ["1.0 + 1.0"]);
    await page.click("button[value=arithmetic]");
    assert.deepEqual(await shownExpressions(page), ["1.0 + 2.0"]);
});

await test("filters are in the address and the history", "faulty.html", async (page) => {
    await page.click("button[value=arithmetic]");
    await page.locator("#search").pressSequentially("0.1");
    const address = String(await page.evaluate("location.href"));
    assert.match(address, /\?area=arithmetic&search=0\.1$/);
    await page.click("#clear");
    await goBack(page);
    assert.deepEqual(await shownExpressions(page), ["1.0 // 0.1"]);
    await goBack(page);
    assert.deepEqual(await shownExpressions(page), ["1.0 + 2.0", "1.0 // 0.1"]);
    await goBack(page);
    assert.equal((await shownExpressions(page)).length, 5);
    await page.goto(address);
    assert.equal(await page.inputValue("#search"), "0.1");
    assert.equal(await page.getAttribute("[aria-pressed=true]", "value"), "arithmetic");
    assert.deepEqual(await shownExpressions(page), ["1.0 // 0.1"]);
});

for (const screen of [PHONE, DESKTOP]) {
    await test("new failures come first, on the first screen", "drifted.html", async (page) => {
        const first = page.locator("article").first();
        assert.equal(await first.getAttribute("data-status"), "new");
        assert.ok(await isOnScreen(first.locator(".reproducer").first()));
        const shown = await shownExpressions(page);
        assert.equal(new Set(shown).size, shown.length);
        const [, listed] = /new failures:\n {2}(.*?) {4}/.exec(await page.innerText("#changes")) ?? [];
        await page.selectOption("#status", "new");
        assert.ok((await shownExpressions(page)).includes(listed), listed);
        assert.equal((await shownExpressions(page)).length, shown.length - 1);
    }, screen);
}

await test("a link to a finding still works once it is known", "known.html", async (page) => {
    await page.evaluate(`location.hash = "finding/${faulty.findings[1].id}"`);
    assert.match(await page.innerText("article:target h3"), /^KNOWN x \+ y returns a wrong value/);
});

await test("a rule opens inside its finding", "faulty.html", async (page) => {
    const finding = page.locator("article", { hasText: "1.0 // 0.1" });
    await finding.locator(".rule summary").click();
    assert.match(await finding.locator(".rule").innerText(), /^Rule ARITH-4: .*one less than.*Basis: documented/s);
    assert.ok(await isOnScreen(finding.locator("h3")));
});

await test("a finding has an address", "faulty.html", async (page) => {
    const finding = page.locator("article", { hasText: "too many" });
    await finding.locator("h3 a").click();
    const hash = await page.evaluate("location.hash");
    await page.goto(`${pathToFileURL("faulty.html").href}?harm=crash${hash}`);
    await finding.waitFor();
    assert.ok(await isOnScreen(finding.locator("h3")));
    assert.equal(await page.textContent(":target .reproducer"), "float('1__0')");
});

await test("a long answer is shown where it differs", "long.html", async (page) => {
    assert.deepEqual(await page.locator("article dd mark").allTextContents(), ["1", "2"]);
});

for (const [width, screen] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    await test(`the keyboard filters and copies on a ${width}`, "faulty.html", async (page) => {
        assert.ok(await isOnScreen(page.locator(".area").first()));
        assert.equal(await page.locator(".area").first().getAttribute("value"), "arithmetic");
        await pressOn(page, "[value=arithmetic]", "Space");
        await pressOn(page, "#search", "9");
        assert.deepEqual(await shownExpressions(page), ["1.0 // 0.1"]);
        await pressOn(page, ".copy", "Enter");
        await page.getByText("Copied").waitFor();
        const copied = String(await page.evaluate("navigator.clipboard.readText()"));
        for (const part of ["print(repr(1.0 // 0.1))", "3.13:\n  9.0", "Faulty 1.0:\n  10.0", "Rule ARITH-4"]) {
            assert.ok(copied.includes(part), `${part} is not in ${copied}`);
        }
    }, { ...screen, permissions: ["clipboard-read", "clipboard-write"] });

    await test(`a cell of the matrix leads to its examples on a ${width}`, "matrix.html", async (page) => {
        assert.ok(await isOnScreen(page.locator(".key")));
        assert.ok(await isOnScreen(page.locator(".worst").first()));
        await pressOn(page, 'td a[href="#1/arithmetic"]', "Enter");
        const examples = page.locator(".opened:visible .reproducer");
        assert.deepEqual(await examples.allTextContents(), ["1.0 + 2.0", "1.0 // 0.1"]);
        await page.click(".opened:visible .back");
        assert.ok(await isOnScreen(page.locator('td a[href="#1/arithmetic"]')));
        await page.click('th a[href="#CMP-3"]');
        assert.match(await page.innerText(".opened:visible"), /^CMP-3.*A float and an int compare/s);
    }, { ...screen, javaScriptEnabled: false });

    await test(`the matrix never hides the focus on a ${width}`, "matrix.html", async (page) => {
        const links = await page.locator(".scroll a").count();
        await page.locator(".scroll a").nth(links - 1).focus();
        const isCovered = `(() => {
            const box = document.activeElement.getBoundingClientRect();
            return [[box.left + 3, box.top + 3], [box.right - 3, box.bottom - 3]].some(
                ([x, y]) => !document.activeElement.contains(document.elementFromPoint(x, y)));
        })()`;
        for (let presses = 0; presses < 40; presses++) {
            await page.keyboard.press("Shift+Tab");
            assert.equal(await page.evaluate(isCovered), false, `after ${presses + 1} presses`);
        }
        const link = await page.evaluate("document.activeElement.id");
        await page.keyboard.press("Enter");
        await page.locator(".opened:visible").waitFor();
        await goBack(page);
        assert.equal(await page.evaluate("document.activeElement.id"), link);
    }, screen);

    await test(`the matrix keeps its labels on a ${width}`, "matrix.html", async (page) => {
        const table = page.locator(".scroll").last();
        await table.evaluate((box) => {
            box.scrollIntoView();
            box.scrollTo(box.scrollWidth, box.scrollHeight);
        });
        assert.ok(await table.evaluate((box) => box.scrollTop > 0));
        assert.ok(await isOnScreen(table.locator("th[scope=col]").last()));
        assert.ok(await isOnScreen(table.locator("th[scope=row]").last()));
    }, { viewport: { ...screen.viewport, height: 500 } });
}

await test("the matrix marks a quick run, and lists every finding of a cell", "matrix.html", async (page) => {
    assert.match(await page.locator("th[scope=row]").nth(4).innerText(), /--quick: only 3,000 of [\d,]+ cases/);
    await page.click('td a[href="#4/arithmetic"]');
    const headings = page.locator(".opened:visible h4:visible");
    assert.match(await headings.first().innerText(), /^-x is missing 2 cases/);
    await page.click(".opened:visible .more > summary");
    assert.equal(await headings.count(), 14);
});

await test("without scripts, only what needs them is gone", "faulty.html", async (page) => {
    assert.equal((await shownExpressions(page)).length, 5);
    assert.equal(await page.locator("button:visible:enabled, input:visible").count(), 0);
    const finding = page.locator("article", { hasText: "1.0 // 0.1" });
    await finding.getByText("As a bug report").click();
    assert.match(await finding.innerText(), /print\(repr\(1\.0 \/\/ 0\.1\)\)/);
}, { javaScriptEnabled: false });

/** @type {[string, RegExp, number][]} */
const endings = [
    ["clean.html", /Conforms in the 11 cases.*Not checked.*--skip hash.*Whole areas: compare, hash,.*--strict/s, 0],
    ["quick.html", /Conforms in the 3,000 cases that were checked\. The run selected 3,000 of the suite's [\d,]{7} cases/, 0],
    ["faulty.html", /Does not conform: 5 findings.*CRASH repr\(x\) crashes.*out of digits/s, 0],
    ["timeout.html", /1 timeout.*TIMEOUT repr\(x\) hangs/s, 0],
    ["strict.html", /, strict.*WORDING float\(text\) raises ValueError with another message.*ValueError: bad/s, 0],
    ["shard.html", /, shard 1\/2.*The cases of the other shards/s, 0],
    ["waived.html", /Conforms, apart from what is waived\..*waived, and count as known/s, 2],
    ["known.html", /Matches the baseline\./, 5],
    ["drifted.html", /Differs from the baseline\..*new failures.*To accept these changes, run/s, 1],
    ["fixed.html", /Differs from the baseline\..*unexpected passes:.*1\.0 \/\/ 0\.1/s, 0],
    ["interrupted.html", /Incomplete.*\/\/.*the run did not reach.*Cases not run/s, 0],
];
for (const [file, pattern, known] of endings) {
    await test(`${file} says how the run ended, and is legible on a phone`, file, async (page) => {
        assert.match(await page.innerText("main"), pattern);
        if (known > 0) {
            await page.selectOption("#status", "known");
            assert.equal(await page.locator("article:visible").count(), known);
        }
        await checkLooks(page);
    }, PHONE);
}

await test("the differing bits are marked", "faulty.html", async (page) => {
    const bits = page.locator("article", { hasText: "1.0 + 2.0" }).locator(".bits");
    const shared = `0 10000000000 1${"0".repeat(49)}`;
    assert.equal(await bits.first().innerHTML(), `${shared}<mark>0</mark><mark>0</mark>`);
    assert.equal(await bits.last().innerHTML(), `${shared}<mark>1</mark><mark>1</mark>`);
});

const markup = JSON.parse(readFileSync("markup.json", "utf8"));

await test("a subject's text stays text in a report", "markup.html", async (page) => {
    const text = (await page.textContent("main")) ?? "";
    assert.ok((await page.title()).startsWith(markup.subject));
    for (const finding of markup.findings) {
        assert.ok(text.includes(finding.actual_python) && text.includes(finding.detail ?? ""));
    }
    assert.equal(await page.locator("img").count(), 0);
});

await test("a subject's name stays text in the matrix", "matrix.html", async (page) => {
    const row = page.locator("tr", { hasText: markup.subject }).first();
    assert.equal(await row.locator("td").nth(3).textContent(), "80.0%1 wrong");
    assert.equal(await page.locator("img").count(), 0);
});

for (const file of ["markup.html", "matrix.html"]) {
    await test(`${file} is legible on a phone`, file, checkLooks, PHONE);
}

await browser.close();
