// Brings a page's labs, answer boxes, practice and contents to life.

import { answerBox } from "./answers.js";
import { keeping, showProgress } from "./keeping.js";
import { lab } from "./labs.js";
import { practice } from "./practice.js";
import { quick } from "./python.js";

export async function enliven(main) {
  main.querySelectorAll("#keeping").forEach(keeping);
  main.querySelectorAll("form.answer:not(.practice *)").forEach((form) => answerBox(form));
  const starts = [...main.querySelectorAll(".practice")].map(practice);

  // The text and the stills come first, and only then Python.
  if (document.readyState !== "complete") await new Promise((done) => addEventListener("load", done));
  main.querySelectorAll("form.lab").forEach(lab);
  starts.forEach((start) => start());
  if (main.querySelector("form.answer")) quick.call("start", course.language).catch(() => {});
}

showProgress();
enliven(document.querySelector("main"));
