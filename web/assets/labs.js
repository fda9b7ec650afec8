// Passes a lab's controls to running.py, and its frames to stage.js.

import { percent, quick, say } from "./python.js";
import { stage } from "./stage.js";

export function lab(form) {
  // A lab with a wide panel has a narrow stage too. The one that is showing now stays.
  const narrow = Boolean(form.querySelector(".lab-narrow")?.offsetWidth);
  form.querySelector(narrow ? ".lab-wide" : ".lab-narrow")?.remove();
  form.querySelector(".lab-wide, .lab-narrow")?.removeAttribute("class");
  const which = [form.dataset.lab, narrow], status = form.querySelector(".lab-status");
  const controls = form.querySelector("fieldset");
  const waiting = []; // the controls' events that Python has not answered yet
  let typing; // the box that holds a number not yet entered

  const show = (frame) => {
    draw(frame);
    form.dataset.frame = frame.count;
    if (waiting.length) return; // or a handle would jump back from under the pointer
    for (const [slider, [notch, text]] of Object.entries(frame.sliders)) {
      const [handle, box] = form.querySelectorAll(`[data-control="${slider}"]`);
      handle.value = notch;
      handle.ariaValueText = text;
      if (box !== typing) box.value = text;
    }
    const play = form.querySelector("[data-event=play]");
    if (play && play.textContent !== frame.play) play.textContent = frame.play;
  };
  const failed = (error) => {
    waiting.length = 0;
    form.dataset.state = "failed";
    controls.disabled = true;
    const retry = Object.assign(document.createElement("button"), { type: "button", onclick: start });
    retry.append(say("retry"));
    status.replaceChildren(error.message, " ", retry);
  };
  const { draw } = stage(form, (...event) => quick.call("move", ...which, ...event).then(show, failed));

  const next = () => {
    const answered = (frame) => (waiting.shift(), show(frame), waiting.length && next());
    quick.call("move", ...which, ...waiting[0]).then(answered, failed);
  };
  const post = ({ dataset: { event, control = "" } }, value = null) => {
    const [kind, last] = waiting.at(-1) ?? [];
    if (waiting.length > 1 && kind === "slide" && last === control) waiting.pop(); // it is stale
    if (waiting.push([event, control, value]) === 1) next();
  };
  form.oninput = ({ target }) => {
    if (target.type === "text") typing = target;
    else post(target, target.type === "checkbox" ? target.checked : Number(target.value));
  };
  form.onchange = ({ target }) => {
    if (target.type !== "text") return;
    typing = undefined;
    post(target, target.value);
  };
  form.onclick = ({ target }) => {
    if (target.matches("button[data-event]")) post(target);
    if (target.type === "text" && target !== typing) target.select(); // so that typing replaces it
  };
  form.addEventListener("focusout", () => (typing = undefined));
  // Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  for (const layer of form.querySelectorAll(".lab-grab")) layer.addEventListener("touchmove", (event) => event.preventDefault());
  form.onsubmit = (event) => event.preventDefault();

  async function start() {
    const report = () => {
      const far = 10 * Math.floor(percent() / 10); // in tens, since a screen reader says each
      const words = far < 100 ? say("loadingLab", { percent: far }) : say("startingLab");
      if (status.textContent !== words) status.textContent = words;
    };
    form.dataset.state = "loading";
    status.textContent = say("loadingLab", { percent: 0 });
    addEventListener("downloading", report);
    try {
      const frame = await quick.call("frame", ...which);
      form.reset();
      show(frame);
      status.textContent = "";
      controls.disabled = false;
      form.dataset.state = "live";
    } catch (error) {
      failed(error);
    }
    removeEventListener("downloading", report);
  }
  start();
}
