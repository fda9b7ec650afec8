// From a list of [LaTeX, whether it is displayed] to a list of HTML. Bad LaTeX stops the build.
import { json } from "node:stream/consumers";
import katex from "katex";

const typeset = ([latex, displayMode]) => katex.renderToString(latex, { displayMode, strict: false });
console.log(JSON.stringify((await json(process.stdin)).map(typeset)));
