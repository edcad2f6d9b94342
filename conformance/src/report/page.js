"use strict";

/** @typedef {{area: string, search: string, status: string, harm: string}} Filters */

/** @type {Filters} */
const NONE = { area: "", search: "", status: "", harm: "" };
const FIELDS = /** @type {const} */ (["search", "status", "harm"]);
const findings = [...document.querySelectorAll("article")];
const areas = [...document.querySelectorAll("button.area")];
let filters = NONE;
let isTyping = false;

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function all(parent, selector) {
    return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** @param {string} text */
function plain(text) {
    return text.replace(/\s+/g, " ").trim().toLowerCase();
}

/**
 * What a search looks at: all but the bug report, which repeats the rest, and a rule's details.
 * @param {Element} element
 */
function textOf(element) {
    const clone = /** @type {Element} */ (element.cloneNode(true));
    all(clone, ".bug, .copy, .rule > div").forEach((part) => part.remove());
    return plain(clone.textContent ?? "");
}

/**
 * The id of a rule matches only whole, so that TEXT-1 is not found in TEXT-10.
 * @param {string} search
 */
function patternOf(search) {
    const text = plain(search);
    const end = /(^| )[a-z]{3,}-\d\d?$/.test(text) ? "(?!\\w)" : "";
    return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + end);
}

/**
 * Shows only the finding's examples in the chosen area, and returns its number of cases there.
 * @param {HTMLElement} finding
 */
function showCases(finding) {
    let count = 0;
    for (const example of all(finding, ".case")) {
        example.hidden = !!filters.area && example.dataset.area !== filters.area;
        count += example.hidden ? 0 : Number(example.dataset.cases);
    }
    all(finding, ".share")[0].textContent = filters.area
        ? `, ${count.toLocaleString("en")} in ${filters.area}`
        : "";
    return count;
}

/**
 * Opens a finding's other groups if the example or the text that was asked for is only there.
 * @param {HTMLElement} finding
 * @param {RegExp} pattern
 */
function openOtherGroups(finding, pattern) {
    for (const others of all(finding, ".others")) {
        const rest = all(finding, ":scope > :not(.others, .bug, .copy)").map(textOf).join(" ");
        others.toggleAttribute("open", all(finding, ".case")[0].hidden || !pattern.test(rest));
        others.hidden = all(others, ".case:not([hidden])").length === 0;
    }
}

/** @param {Filters} chosen */
function apply(chosen) {
    filters = chosen;
    for (const field of FIELDS) {
        byId(field).value = filters[field];
    }
    for (const area of areas) {
        area.setAttribute("aria-pressed", String(area.getAttribute("value") === filters.area));
    }
    const pattern = patternOf(filters.search);
    let shown = 0;
    let cases = 0;
    for (const finding of findings) {
        const count = showCases(finding);
        finding.hidden =
            (!!filters.area && count === 0) ||
            (!!filters.status && finding.dataset.status !== filters.status) ||
            (!!filters.harm && finding.dataset.harm !== filters.harm) ||
            (!!filters.search && !pattern.test(textOf(finding)));
        if (!finding.hidden) {
            openOtherGroups(finding, pattern);
            shown += 1;
            cases += count;
        }
    }
    byId("shown").value =
        `${shown} of ${findings.length}, with ${cases.toLocaleString("en")} ` +
        (cases === 1 ? "case" : "cases");
    byId("empty").hidden = shown > 0;
}

/** @param {Filters} chosen */
function addressOf(chosen) {
    const address = new URL(location.href);
    for (const [name, value] of Object.entries(chosen)) {
        if (value) {
            address.searchParams.set(name, value);
        } else {
            address.searchParams.delete(name);
        }
    }
    return address;
}

/**
 * Each choice is a step in the history, and so is a whole run of keystrokes.
 * @param {Filters} chosen
 * @param {boolean} isKeystroke
 */
function choose(chosen, isKeystroke = false) {
    const address = addressOf(chosen);
    address.hash = "";
    apply(chosen);
    if (isKeystroke && isTyping) {
        history.replaceState(null, "", address);
    } else if (address.href !== location.href) {
        history.pushState(null, "", address);
    }
    isTyping = isKeystroke;
}

/** Takes the filters from the address. A finding that it names is shown whatever they are. */
function arrive() {
    const query = new URLSearchParams(location.search);
    const entries = Object.keys(NONE).map((name) => [name, query.get(name) ?? ""]);
    isTyping = false;
    apply(/** @type {Filters} */ (Object.fromEntries(entries)));
    const target = findings.find((finding) => `#${finding.id}` === location.hash);
    if (target?.hidden) {
        apply(NONE);
        history.replaceState(null, "", addressOf(NONE));
        target.scrollIntoView();
    }
}

/**
 * A page served over plain HTTP has no clipboard, so there the bug report is selected instead.
 * @param {Element} button
 */
async function copy(button) {
    const details = /** @type {HTMLDetailsElement} */ (button.previousElementSibling);
    const report = /** @type {Element} */ (details.lastElementChild);
    try {
        await navigator.clipboard.writeText(report.textContent ?? "");
        button.textContent = "Copied";
    } catch {
        details.open = true;
        getSelection()?.selectAllChildren(report);
        button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
}

function startReport() {
    for (const area of areas) {
        const name = area.getAttribute("value") ?? "";
        area.removeAttribute("disabled");
        area.addEventListener("click", () => {
            choose({ ...filters, area: filters.area === name ? "" : name });
            if (filters.area) {
                byId("findings").scrollIntoView();
                byId("findings").focus();
            }
        });
    }
    for (const button of all(document, "button.copy")) {
        button.hidden = false;
        button.addEventListener("click", () => copy(button));
    }
    for (const field of FIELDS) {
        byId(field).addEventListener("input", () =>
            choose({ ...filters, [field]: byId(field).value }, field === "search"));
    }
    byId("clear").addEventListener("click", () => choose(NONE));
    all(document, ".filters")[0].hidden = false;
    addEventListener("popstate", arrive);
    addEventListener("pageshow", arrive);
    arrive();
}

/**
 * Scrolls a table so that its fixed labels do not cover the link that has the keyboard's focus.
 * @param {HTMLElement} box
 * @param {Element} link
 */
function uncover(box, link) {
    const corner = all(box, "th")[0];
    const left = link.closest("th") ? 0 : corner.offsetWidth;
    box.style.scrollPadding = `${corner.offsetHeight}px 0 0 ${left}px`;
    link.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** After Back, the link that was followed has the focus again. */
function startMatrix() {
    /** @type {Map<string, HTMLElement>} */
    const followed = new Map();
    for (const box of all(document, ".scroll")) {
        for (const link of all(box, "a")) {
            link.addEventListener("focus", () => link.matches(":focus-visible") && uncover(box, link));
            link.addEventListener("click", () => followed.set(link.getAttribute("href") ?? "", link));
        }
    }
    addEventListener("hashchange", ({ oldURL }) => {
        if (!document.querySelector(".opened:target")) {
            followed.get(new URL(oldURL).hash)?.focus();
        }
    });
}

if (findings.length > 0) {
    startReport();
} else {
    startMatrix();
}
