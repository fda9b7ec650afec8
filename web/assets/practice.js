// Shows the questions that in_browser/practising.py asks, and stores how the first try went.

import { answerBox, show, withProgress } from "./answers.js";
import { quick, slow } from "./python.js";
import { everything, keep } from "./store.js";

const SOLVING = { seconds: 20, message: "tooBig" };

// It gives a function to call once the page may start Python.
export function practice(box) {
  const [menu, note, asked, status] = ["select", ".note", ".asked", ".practice-status"].map((part) => box.querySelector(part));

  // The open question belongs to this tab. It outlasts a reload, and a change of language.
  const key = `linreg-course/question/${box.dataset.topic}`;
  let open, turn = 0;
  try {
    open = JSON.parse(sessionStorage[key]);
    menu.value = open.topic;
    if (menu.selectedIndex < 0) menu.selectedIndex = 0;
  } catch {} // there is none, or storage is switched off
  const remember = () => {
    try {
      sessionStorage[key] = JSON.stringify({ ...open, topic: menu.value });
    } catch {}
  };

  function enliven(earlier) {
    const [card, form, solution, worked] = [".card", "form", ".solution", ".worked"].map((part) => asked.querySelector(part));
    const { name } = form.dataset, mine = (open = earlier?.name === name ? earlier : { name });
    const update = (news) => (Object.assign(mine, news), mine === open && remember());
    const count = (text, status) => {
      const kept = mine.counted || keep(card.dataset.result, { text: `${name} ${text}`.trim(), status });
      update({ counted: kept });
      return kept;
    };
    answerBox(form, {
      recall: () => mine.answer || undefined,
      keep: (_name, answer) => (update({ answer }), !answer?.status || count(answer.text, answer.status)),
    });
    solution.ontoggle = async () => {
      if (!solution.open) return;
      count("", "wrong");
      if (worked.querySelector(".result") || worked.ariaBusy === "true") return;
      worked.ariaBusy = true;
      try {
        await withProgress(worked, () => slow.call("prepare", { kind: "working" }));
        await show(worked, await slow.callWithin(SOLVING, "worked_solution", name));
      } catch (error) {
        worked.textContent = error.message;
      }
      worked.ariaBusy = false;
    };
  }

  // `wanted` is asked once the question has come, and may turn it down.
  async function ask(request, { earlier, wanted = () => true } = {}) {
    const mine = ++turn, statuses = Object.fromEntries(everything().map(([name, { status }]) => [name, status]));
    box.ariaBusy = true;
    try {
      const { card, note: words } = await withProgress(status, () => quick.call(...request, menu.value, statuses));
      await show(document.createElement("div"), card); // so that KaTeX has come before we decide
      if (mine !== turn) return false;
      if (wanted()) {
        await show(asked, card);
        note.textContent = words;
        asked.hidden = false;
        enliven(earlier);
        remember();
      }
      status.textContent = "";
    } catch (error) {
      status.textContent = error.message;
    }
    asked.hidden = box.ariaBusy = false;
    return !status.textContent;
  }

  box.querySelector(":scope > .row").onclick = async ({ target }) => {
    if (!target.name || !(await ask(target.name === "next" ? ["next_question"] : ["another_like", open.name]))) return;
    asked.querySelector(".skill").focus({ preventScroll: true });
    asked.scrollIntoView({ block: "nearest" });
  };
  menu.onchange = () => ask(["next_question"]);

  // The page's own question gives way to a fresh one, but never while it is being read.
  const earlier = open;
  asked.hidden = Boolean(earlier) || !box.dataset.topic;
  enliven();
  const unread = () => {
    const { top, bottom } = asked.getBoundingClientRect();
    return asked.hidden || (!open.answer && !open.counted && (top > innerHeight || bottom < 0));
  };
  return () => turn || ask(earlier ? ["resume", String(earlier.name)] : ["next_question"], { earlier, wanted: unread });
}
