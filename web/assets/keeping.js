// How far the learner is, in the contents; and saving, loading and forgetting their answers.

import { say } from "./python.js";
import { everything, isAnswer, keep, onChangeElsewhere, recall, VERSION } from "./store.js";

const FORMAT = "linreg-course answers", MOST_BYTES = 5e6;

export function showProgress() {
  const renewals = [];
  for (const link of document.querySelectorAll(".toctree-l1 > a, .contents a")) {
    const names = course.exercises[link.getAttribute("href").replace(/^#$/, `${course.page}.html`)];
    if (!names?.length) continue;
    const tally = link.appendChild(document.createElement("span"));
    tally.className = "tally";
    tally.role = "img";
    renewals.push(() => {
      const right = names.filter((name) => recall(name)?.status === "correct").length;
      tally.textContent = `${right}/${names.length}`;
      tally.title = tally.ariaLabel = say("progress", { right, all: names.length });
      tally.style.setProperty("--share", right / names.length);
    });
  }
  const renew = () => renewals.forEach((each) => each());
  addEventListener("kept", renew);
  onChangeElsewhere(renew);
  renew();
}

async function read(file) {
  const saved = file.size < MOST_BYTES && (await new Response(file).json().catch(() => {}));
  if (saved?.format !== FORMAT) throw new Error(say("notOurs"));
  if (saved.version > VERSION) throw new Error(say("tooNew"));
  const answers = Object.entries(saved.answers ?? [0]);
  if (saved.version !== VERSION || !answers.every(([, each]) => isAnswer(each))) throw new Error(say("notOurs"));
  return answers;
}

export function keeping(form) {
  const tell = (words) => (form.querySelector(".reply").textContent = words);
  const ask = (which) => {
    const focused = document.activeElement.closest(".question");
    for (const question of form.querySelectorAll(".question")) question.hidden = !question.matches(`.${which}`);
    tell("");
    (form.querySelector(`.${which} button`) ?? (focused && form.elements.save))?.focus();
  };
  let incoming = [];
  const differs = ([name, { text }]) => recall(name) && recall(name).text !== text;
  const take = (answers) => {
    // The same text keeps the verdict that it already has here.
    const kept = answers.map((each) => (!differs(each) && recall(each[0])?.status ? true : keep(...each)));
    tell(kept.every(Boolean) ? say("loaded", { count: answers.length }) : say("noRoom"));
  };
  const actions = {
    save() {
      const answers = everything();
      const saved = { format: FORMAT, version: VERSION, answers: Object.fromEntries(answers) };
      const href = URL.createObjectURL(new Blob([JSON.stringify(saved, null, 1)], { type: "application/json" }));
      Object.assign(document.createElement("a"), { href, download: "linreg-answers.json" }).click();
      tell(say("saved", { count: answers.length }));
    },
    load: () => form.elements.file.click(),
    mine: () => take(incoming.filter((each) => !differs(each))),
    theirs: () => take(incoming),
    forget: () => ask("sure"),
    keep() {},
    erase() {
      for (const [name] of everything()) keep(name);
      tell(say("forgotten"));
    },
  };
  form.onclick = ({ target }) => {
    if (target.type !== "button") return;
    ask("none");
    actions[target.name]();
  };
  form.onchange = async ({ target }) => {
    try {
      incoming = await read(target.files[0]);
      incoming.some(differs) ? ask("clash") : take(incoming);
    } catch (error) {
      tell(error.message);
    }
    form.reset(); // so that the same file can be chosen again
  };
}
