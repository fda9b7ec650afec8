// A learner's answers, in this browser. Each has a key of its own, so two tabs cannot undo each
// other's work. An answer is {text, status}, and the status is "" until that text is checked.

export const VERSION = 1;
const PREFIX = `linreg-course/${VERSION}/`;

export const isAnswer = (value) => typeof value?.text === "string" && typeof value.status === "string";

export function recall(name) {
  try {
    const value = JSON.parse(localStorage.getItem(PREFIX + name));
    return isAnswer(value) ? value : undefined;
  } catch {} // storage is switched off, or this entry is damaged
}

// With no answer, it forgets the old one. It gives false if the browser refused.
export function keep(name, answer) {
  try {
    if (!answer) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify({ text: answer.text, status: answer.status }));
  } catch {
    return false;
  }
  dispatchEvent(new Event("kept"));
  return true;
}

export function everything() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort();
    const names = keys.map((key) => key.slice(PREFIX.length));
    return names.map((name) => [name, recall(name)]).filter(([, answer]) => answer);
  } catch {
    return [];
  }
}

// For a change made in another tab, or while this page waited behind the Back button.
export function onChangeElsewhere(renew) {
  addEventListener("storage", renew);
  addEventListener("pageshow", (event) => event.persisted && renew());
}
