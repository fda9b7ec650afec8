// What the lessons need on top of jupyterlab-deck: clicker keys, slides that fit the screen, and
// derivations that appear one line at a time; and, on or off slides, a slider's number that can be
// typed over. JupyterLab loads this file as it is, with no build.
(() => {
  const SMALLEST = 0.75; // a crowded slide shrinks this far and no further: 24 px text to 18 px
  const ROWS = "mjx-mtr:not(mjx-mtr mjx-mtr)"; // a derivation's lines, not the rows of its matrices
  const CLICKER = { PageDown: 1, PageUp: -1 };
  const KEYS = { ArrowRight: 1, ArrowDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1 };
  const CONTROLS = ".cm-editor, .jupyter-widgets, input, select, textarea, summary";

  const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  sheet.href = new URL("slides.css", document.currentScript.src);
  const hidden = document.createElement("style");
  document.head.append(sheet, hidden);

  let notebook = null; // the notebook being presented
  let first = null; // the first cell of the slide on the screen
  let step = 0; // lines revealed on this slide, after the first

  const kind = (cell) => cell.model.getMetadata("slideshow")?.slide_type;
  const tagged = (cell, tag) => (cell.model.getMetadata("tags") ?? []).includes(tag);

  /** The notebook's slides, each a list of cells. */
  function slides() {
    const all = [];
    for (const cell of notebook.widgets) {
      if (["skip", "notes"].includes(kind(cell))) continue;
      if (!all.length || ["slide", "subslide"].includes(kind(cell))) all.push([]);
      all.at(-1).push(cell);
    }
    return all;
  }

  /** Which slide holds the selected cell, or comes last before it. */
  function position() {
    const begun = ([cell]) => notebook.widgets.indexOf(cell) <= notebook.activeCellIndex;
    return Math.max(0, slides().findLastIndex(begun));
  }

  /** Every derivation line on a slide, as [cell, line number]. */
  function lines(slide) {
    return slide
      .filter((cell) => tagged(cell, "derivation"))
      .flatMap((cell) => [...cell.node.querySelectorAll(ROWS)].map((row, k) => [cell, k + 1]));
  }

  /** Hide the lines after `step`, and the cells below them. They keep their room on the slide. */
  function reveal(slide) {
    const all = lines(slide);
    // MathJax may not have drawn the lines yet, so the first step must not depend on them.
    const [cell, line] = step ? all[step] : [slide.find((c) => tagged(c, "derivation")), 1];
    for (const other of slide) other.toggleClass("linreg-revealing", other === cell);
    const waiting = `${ROWS}:nth-child(n + ${line + 1})`;
    const current = ".jp-Deck .linreg-revealing.jp-deck-mod-onscreen";
    hidden.textContent = `${current} ${waiting}, ${current}:has(${waiting}) ~ .jp-Cell
      { visibility: hidden }`;
  }

  /** Scale the slide to the screen. It never grows back, so a lab holds still under the mouse. */
  function fit(zoom) {
    const frame = notebook.outerNode;
    const least = SMALLEST * screenScale();
    const parts = frame.querySelectorAll(".jp-deck-mod-onscreen .jp-RenderedHTMLCommon, " +
      ".jp-deck-mod-onscreen .jp-OutputArea-output, .jp-deck-mod-onscreen .cm-scroller");
    const overflows = () => frame.scrollHeight > frame.clientHeight + 1 ||
      [...parts].some((part) => part.scrollWidth > part.clientWidth + 2);
    do {
      document.body.style.setProperty("--linreg-zoom", Math.max(zoom, least));
    } while (zoom > least && overflows() && (zoom *= 0.98));
  }

  const screenScale = () => Math.min(innerWidth / 1280, innerHeight / 720);
  // Formulas and pictures arrive after their slide does. A new screen size means starting afresh.
  const growth = new ResizeObserver((changes) => requestAnimationFrame(() => {
    if (!notebook) return;
    const resized = changes.some((change) => change.target === notebook.node);
    fit(resized ? screenScale() : Number(document.body.style.getPropertyValue("--linreg-zoom")));
  }));

  function show() {
    const slide = slides()[position()];
    if (!slide || slide[0] === first) return;
    [first, step] = [slide[0], 0];
    for (const cell of slide) cell.toggleClass("linreg-hide-input", tagged(cell, "hide-input"));
    reveal(slide);
    fit(screenScale());
  }

  /** One press of the clicker: the next line if there is one, or else the next slide. */
  function go(direction) {
    const slide = slides()[position()];
    if (lines(slide)[step + direction]) {
      step += direction;
      return reveal(slide);
    }
    const next = slides()[position() + direction];
    if (!next) return;
    notebook.mode = "command";
    notebook.activeCellIndex = notebook.widgets.indexOf(next[0]);
    notebook.activate(); // takes the keyboard back from a slider
    if (direction < 0) {
      step = Math.max(0, lines(next).length - 1);
      reveal(next);
    }
  }

  function take(event, direction) {
    if (!notebook || !direction) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    go(direction);
  }

  function onKey(event) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.target.closest?.(".jp-Dialog, .lm-Menu")) return;
    const key = event.target.closest?.(CONTROLS) ? 0 : KEYS[event.key];
    take(event, CLICKER[event.key] ?? (event.key === " " && event.shiftKey ? -key : key));
  }

  function onClick(event) {
    const arrow = (name) => Boolean(event.target.closest?.(`.jp-deck-mod-direction-${name}`));
    take(event, arrow("forward") + arrow("down") - arrow("back") - arrow("up"));
  }

  /** Follow jupyterlab-deck as it starts, stops or moves to another notebook. */
  function follow(app) {
    const content = document.body.dataset.jpDeckMode && app.shell.currentWidget?.content;
    const presented = content?.node?.matches(".jp-Notebook") ? content : null;
    if (presented === notebook) return;
    notebook?.activeCellChanged.disconnect(show);
    growth.disconnect();
    [notebook, first] = [presented, null];
    if (!notebook || !slides().length) return;
    // Open on the selected cell's slide, unless it is the last cell, where Run All leaves off.
    const atEnd = notebook.activeCell === notebook.widgets.at(-1);
    notebook.activeCellIndex = notebook.widgets.indexOf(slides()[atEnd ? 0 : position()][0]);
    notebook.activeCellChanged.connect(show);
    growth.observe(notebook.node);
    growth.observe(notebook.viewportNode);
    show();
  }

  /** Without this, what is typed after a click would land in the middle of the old number. */
  function selectNumber({ target }) {
    if (target.matches?.(".lab-readout input")) target.select();
    if (target.matches?.(".lab-live .widget-readout")) getSelection().selectAllChildren(target);
  }

  function activate(app) {
    const watcher = new MutationObserver(() => follow(app));
    watcher.observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });
    app.shell.currentChanged?.connect(() => follow(app));
    // Capturing on the window comes before a slider, which would move on PageDown.
    addEventListener("keydown", onKey, true);
    addEventListener("click", onClick, true);
    addEventListener("click", selectNumber, true);
  }

  // The shape in which JupyterLab expects a prebuilt extension.
  const plugin = { id: "linreg-slides:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["linreg-slides"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
