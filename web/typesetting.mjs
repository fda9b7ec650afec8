// From a list of [LaTeX, whether it is displayed] to a list of HTML. Bad LaTeX stops the build.
import { json } from "node:stream/consumers";
import katex from "katex";

const SHORT = 60; // characters. An inline formula this short is not split between two lines

function typeset([latex, displayMode]) {
  const render = (piece) => katex.renderToString(piece, { displayMode, strict: false });
  if (!displayMode) return latex.length < SHORT ? `<span class="whole">${render(latex)}</span>` : render(latex);
  // Formulas that stand side by side are set apart, so that a phone puts one under the other.
  const pieces = latex.includes("\\begin") ? [latex] : latex.split(/(?:\\qquad\s*)+/);
  return `<span class="displayed">${pieces.map(render).join("")}</span>`;
}
console.log(JSON.stringify((await json(process.stdin)).map(typeset)));
