// Brings to life a box from in_browser/boxes.py: it stores what is typed, and shows the reply.

import { percent, quick, say, slow } from "./python.js";
import * as browser from "./store.js";

// The kinds of box that go to the slow Python, and how long each may take.
const LIMITS = {
  code: { seconds: 5, message: "tooLong" },
  cell: { seconds: 10, message: "tooLong" },
  algebra: { seconds: 10, message: "tooBig" },
  working: { seconds: 20, message: "tooBig" },
};

const script = (name) => new Promise((onload, onerror) => {
  document.head.append(Object.assign(document.createElement("script"), { src: new URL(name, import.meta.url), onload, onerror }));
});
let katex;
const loadKatex = () => (katex ??= script("katex.min.js").then(() => script("auto-render.min.js")).catch(() => (katex = undefined)));

// Only for HTML from our own Python, which has escaped whatever the learner typed.
export async function show(element, html) {
  if (html.includes("\\(")) await loadKatex();
  element.innerHTML = html;
  const delimiters = [{ left: "\\(", right: "\\)" }];
  window.renderMathInElement?.(element, { delimiters, ignoredClasses: ["mathjax_ignore"], strict: false, throwOnError: false });
  dispatchEvent(new Event("replied"));
}

// Says in `element` how far the download has got, for as long as `work` takes.
export async function withProgress(element, work, { wanted = () => true, then = "wait" } = {}) {
  const report = () => {
    const far = 10 * Math.floor(percent() / 10); // in tens, since a screen reader says each
    const words = far < 100 ? say("loading", { percent: far }) : say(then);
    if (wanted() && element.textContent !== words) element.textContent = words;
  };
  report();
  addEventListener("downloading", report);
  try {
    return await work();
  } finally {
    removeEventListener("downloading", report);
  }
}

export function answerBox(form, { keep, recall } = browser) {
  const { kind, name } = form.dataset, python = LIMITS[kind] ? slow : quick;
  const { text: field, where } = form.elements;
  const reply = form.querySelector(".reply"), preview = form.querySelector(".preview");
  const firstReply = reply.innerHTML, options = [...form.querySelectorAll(".option")];
  const lesson = JSON.parse(document.querySelector("#code-above")?.textContent ?? "{}");
  const above = lesson.cells?.slice(0, lesson.before[name] ?? 0) ?? [];
  let chosen = "", turn = 0, stored = true;

  const text = () => field?.value ?? chosen;
  const untouched = () => text() === (field?.defaultValue ?? "");
  const box = () => ({ kind, name, above, text: text(), stub: field?.defaultValue, where: where?.value ?? "" });
  const mark = (status) => {
    form.dataset.status = status;
    for (const option of options) option.ariaPressed = option.value === chosen;
  };
  const store = (status) => {
    mark(status);
    if (where) keep(`${name}:where`, where.value && { text: where.value, status: "" });
    stored = keep(name, !untouched() && { text: text(), status });
    if (!stored && !reply.textContent.includes(say("notKept"))) reply.append(" ", say("notKept"));
  };
  const fit = () => {
    for (const area of form.querySelectorAll("textarea")) {
      area.style.height = "";
      area.style.height = `${area.scrollHeight + 2}px`;
    }
  };

  let typesetting = false;
  const typeset = async () => {
    if (!preview || typesetting) return;
    typesetting = true;
    const asked = box();
    await show(preview, asked.text.trim() && (await quick.call("preview", asked).catch(() => "")));
    typesetting = false;
    if (asked.text !== text() || asked.where !== box().where) typeset();
  };

  const restore = (event) => {
    if (!stored) return; // what is in the box is the only copy
    const { text: kept = field?.defaultValue ?? "", status = "" } = recall(name) ?? {};
    if (where) where.value = recall(`${name}:where`)?.text ?? "";
    if (event && kept === text()) return;
    turn++;
    form.ariaBusy = false;
    field ? (field.value = kept) : (chosen = kept);
    mark(status);
    if (untouched()) reply.innerHTML = firstReply;
    else reply.textContent = ["correct", "wrong", "unsure"].includes(status) ? say(status) : "";
    fit();
    typeset();
  };
  restore();
  browser.onChangeElsewhere(restore);
  addEventListener("resize", fit);

  form.oninput = () => {
    turn++;
    form.ariaBusy = false;
    // A complaint stays in view while it is being put right. Praise for other text does not.
    if (!["wrong", "refuted"].includes(form.dataset.replied)) reply.replaceChildren();
    form.dataset.replied &&= reply.hasChildNodes() ? form.dataset.replied : "";
    store("");
    fit();
    typeset();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (kind === "guess") return;
    if (kind === "choice") chosen = event.submitter.value;
    const mine = ++turn, asked = box();
    const known = recall(name)?.text === asked.text ? recall(name).status : "";
    form.dataset.replied = "";
    store(known);
    form.ariaBusy = true;
    let verdict;
    try {
      await withProgress(reply, () => python.call("prepare", asked), { wanted: () => mine === turn, then: "checking" });
      if (mine === turn) verdict = await python.callWithin(LIMITS[kind], "judge", asked);
    } catch (error) {
      verdict = { status: known, html: Object.assign(document.createElement("p"), { className: "trouble", textContent: error.message }).outerHTML };
    }
    if (verdict?.html.includes("\\(")) await loadKatex();
    if (mine !== turn) return; // the text has changed since
    await show(reply, verdict.html);
    store((form.dataset.replied = verdict.status));
    form.ariaBusy = false;
  };

  // Fetch and load what the box needs while the learner is still typing.
  if (LIMITS[kind]) form.addEventListener("input", () => python.call("prepare", box()).catch(() => {}), { once: true });

  const type = (words) => document.execCommand("insertText", false, words); // so that Undo works
  form.querySelector(".again, .copy")?.addEventListener("click", ({ target }) => {
    field.focus();
    field.select();
    type(target.value || field.defaultValue);
    reply.innerHTML = firstReply;
  });
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("textarea")) return;
    const oneLine = kind === "algebra" && field.rows === 1 && !text().includes("\n");
    if (event.ctrlKey || event.metaKey || (oneLine && !event.shiftKey)) {
      event.preventDefault();
      form.requestSubmit();
    } else if (kind === "code" || kind === "cell") {
      event.preventDefault();
      const line = text().slice(0, field.selectionStart).split("\n").at(-1);
      type(`\n${line.match(/^ */)[0]}${/^[^#]*:\s*$/.test(line) ? "    " : ""}`);
    }
  };
}
