// Presents a notebook. The slides are second views of its cells, in a dialog over JupyterLab, so no
// key or click can reach the notebook itself. JupyterLab loads this file as it is, with no build.
(() => {
  const SMALLEST = 0.75; // a crowded slide shrinks this far and no further: 24 px text to 18 px
  const LAB_LARGEST = 1.4; // a lab is narrower than the screen, so its slide may grow
  const ROWS = ".linreg-derivation table.derivation > tbody > tr";
  const CLICKER = { PageDown: 1, PageUp: -1 };
  const KEYS = { ArrowRight: 1, ArrowDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1 };
  const FIELDS = "input, select, textarea, [contenteditable]";
  const MEMORY = "linreg-slides"; // where we are; it outlives a reload, but not the browser's tab

  const make = (tag, className, more) =>
    Object.assign(document.createElement(tag), { className }, more);
  const href = new URL("slides.css", document.currentScript.src);
  document.head.append(make("link", "", { rel: "stylesheet", href }));

  // The talk in progress: {panel, slides, number, step, dialog}. A slide is {cells}, and gains its
  // nodes when it is first needed. `step` counts the lines revealed after the slide's first.
  let talk = null;
  const current = () => talk.slides[talk.number];
  const recall = () => JSON.parse(sessionStorage.getItem(MEMORY)) ?? {};
  const remember = (news) =>
    sessionStorage.setItem(MEMORY, JSON.stringify({ ...recall(), ...news }));

  // ---- Drawing a slide

  const tagged = (cell, tag) => (cell.model.getMetadata("tags") ?? []).includes(tag);

  function slidesOf(notebook) {
    const slides = [];
    for (const cell of notebook.widgets) {
      const kind = cell.model.getMetadata("slideshow")?.slide_type;
      if (["skip", "notes"].includes(kind)) continue;
      if (!slides.length || ["slide", "subslide"].includes(kind)) slides.push({ cells: [] });
      slides.at(-1).cells.push(cell);
    }
    return slides;
  }

  /** JupyterLab's widgets for what a cell shows: its text, or its code and outputs. */
  function viewsOf(cell) {
    const source = cell.model.sharedModel.getSource();
    const markdown = (text) => {
      const resolver = cell.renderer?.resolver; // finds pictures pasted into the cell
      const rendermime = talk.panel.content.rendermime.clone({ resolver });
      const view = rendermime.createRenderer("text/markdown");
      view.renderModel(rendermime.createModel({ data: { "text/markdown": text } }));
      return view;
    };
    if (cell.model.type !== "code") return [markdown(source)];
    const folded = tagged(cell, "hide-input") || cell.inputHidden || !source.trim();
    const fence = "`".repeat(9);
    const code = folded ? [] : [markdown(`${fence}python\n${source}\n${fence}`)];
    return [...code, cell.cloneOutputArea()];
  }

  function build(slide) {
    if (!slide || slide.frame) return;
    slide.frame = talk.dialog.appendChild(make("section", "linreg-slide"));
    slide.page = slide.frame.appendChild(make("div", "linreg-page"));
    slide.views = [];
    const rerun = new MutationObserver(() => talk?.slides[talk.number] === slide && reveal());
    for (const cell of slide.cells) {
      const box = slide.page.appendChild(make("div", "linreg-cell"));
      box.dataset.cell = talk.panel.content.widgets.indexOf(cell);
      for (const view of viewsOf(cell)) {
        view.constructor.attach(view, box);
        slide.views.push(view);
      }
      if (!tagged(cell, "derivation")) continue;
      box.classList.add("linreg-derivation");
      rerun.observe(box, { childList: true, subtree: true });
    }
    for (const touch of ["pointerdown", "focusin"]) {
      slide.frame.addEventListener(touch, () => (slide.touched = true), true);
    }
    // Formulas and labs arrive after their slide does.
    new ResizeObserver(() => requestAnimationFrame(() => fit(slide))).observe(slide.page);
  }

  /** Scale a slide to the screen. Once touched it only shrinks, so a lab holds still. */
  function fit(slide) {
    const { frame, page } = slide;
    if (!frame?.isConnected) return;
    const screen = Math.min(innerWidth / 1280, innerHeight / 720);
    const parts = page.querySelectorAll(".jp-RenderedHTMLCommon, .jp-OutputArea-output, pre");
    const overflows = () => frame.scrollHeight > frame.clientHeight + 1 ||
      [frame, ...parts].some((part) => part.scrollWidth > part.clientWidth + 2);
    if (!slide.touched) slide.size = page.querySelector(".lab-live") ? LAB_LARGEST : 1;
    for (; ; slide.size = Math.max(SMALLEST, slide.size - 0.025)) {
      frame.style.setProperty("--scale", slide.size * screen);
      if (slide.size === SMALLEST || !overflows()) return;
    }
  }

  /** Hide the next line of a derivation and all that follows. They keep their room. */
  function reveal() {
    const { page } = current();
    for (const part of page.querySelectorAll(".linreg-waiting")) {
      part.classList.remove("linreg-waiting");
    }
    const rows = [...page.querySelectorAll(ROWS)];
    let next = rows[talk.step + 1];
    if (!next) return;
    while (!next.parentElement.contains(rows[talk.step])) next = next.parentElement;
    next.classList.add("linreg-waiting");
    for (; next !== page; next = next.parentElement) {
      for (let later = next; (later = later.nextElementSibling); ) {
        later.classList.add("linreg-waiting");
      }
    }
  }

  // ---- Moving about

  function show(number, step) {
    current().frame?.classList.remove("linreg-current");
    talk.number = number;
    const slide = current();
    build(slide);
    slide.frame.classList.add("linreg-current");
    talk.step = Math.max(0, Math.min(step, slide.page.querySelectorAll(ROWS).length - 1));
    reveal();
    fit(slide);
    talk.dialog.querySelector("output").textContent = `${number + 1} / ${talk.slides.length}`;
    talk.dialog.focus(); // takes the keyboard back from a slider
    remember({ cell: talk.panel.content.widgets.indexOf(slide.cells[0]), step: talk.step });
    build(talk.slides[number + 1]); // out of sight, so that it is ready
  }

  /** One press of the clicker: the next line, the rest of a slide that is too tall, or the next. */
  function go(direction) {
    const { frame, page } = current();
    const row = page.querySelectorAll(ROWS)[talk.step + direction];
    const unseen = direction < 0 ? frame.scrollTop :
      frame.scrollHeight - frame.clientHeight - frame.scrollTop;
    if (row) {
      show(talk.number, talk.step + direction);
      row.scrollIntoView({ block: "nearest" });
    } else if (unseen > 40) {
      frame.scrollBy(0, 0.8 * direction * frame.clientHeight);
    } else if (talk.slides[talk.number + direction]) {
      show(talk.number + direction, direction < 0 ? Infinity : 0);
    }
  }

  /** What a key does to the slides, if anything. A lab's controls keep the keys that they use. */
  function actionOf({ key, shiftKey, target }) {
    const inField = target.matches(FIELDS);
    const inLab = target.closest(".jupyter-widgets");
    const takesWords = inField && !target.closest(".jp-OutputArea")?.querySelector(".noUi-handle");
    const blank = () => talk.dialog.classList.toggle("linreg-blank");
    if (key === "F5") return () => {}; // a clicker's "start the show" would reload the page
    if (talk.dialog.matches(".linreg-blank")) return blank;
    if (CLICKER[key]) return () => go(CLICKER[key]);
    if (key === "Escape") return inField ? () => talk.dialog.focus() : stop;
    if ((["b", "B"].includes(key) && !takesWords) || (key === "." && !inField)) return blank;
    if (target.matches("button, summary") ? key === " " : inField || inLab) return null;
    if (key === "Home") return () => show(0, 0);
    if (key === "End") return () => show(talk.slides.length - 1, Infinity);
    return KEYS[key] && (() => go(key === " " && shiftKey ? -1 : KEYS[key]));
  }

  function onKey(event) {
    if (!talk || event.ctrlKey || event.altKey || event.metaKey || event.key === "Shift") return;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    action();
  }

  // ---- Starting and stopping

  function makeDialog() {
    const dialog = make("dialog", "linreg-slides jp-ThemedContainer", { tabIndex: -1 });
    const button = (textContent, title, onclick) =>
      make("button", "", { textContent, title, ariaLabel: title, onclick, tabIndex: -1 });
    const remote = dialog.appendChild(make("nav", ""));
    remote.append(button("‹", "Back (PageUp)", () => go(-1)), make("output", ""),
      button("›", "Next (PageDown)", () => go(1)), button("×", "Leave (Escape)", stop));
    remote.onmousedown = (event) => event.preventDefault(); // or Space would press it again
    dialog.onclick = ({ target }) => {
      dialog.classList.remove("linreg-blank");
      if (target.closest("a[href*='.ipynb']")) stop(); // or that lesson would open out of sight
    };
    dialog.onclose = () => talk?.dialog === dialog && stop();
    dialog.dataset.jpSuppressContextMenu = "";
    dialog.onkeydown = (event) => event.stopPropagation(); // keeps JupyterLab's shortcuts out
    return dialog;
  }

  /** Begin at the selected cell's slide, or at the first if Run All left the last cell selected. */
  function start(panel) {
    const { widgets, activeCellIndex } = panel.content;
    const slides = slidesOf(panel.content);
    if (talk || !slides.length) return;
    const last = recall();
    const resumed = last.path === panel.context.path && last.cell === activeCellIndex;
    const from = resumed || activeCellIndex < widgets.length - 1 ? activeCellIndex : 0;
    const number = slides.findLastIndex(({ cells }) => widgets.indexOf(cells[0]) <= from);
    talk = { panel, slides, number: 0, dialog: document.body.appendChild(makeDialog()) };
    talk.dialog.showModal();
    remember({ path: panel.context.path, presenting: true });
    show(Math.max(0, number), resumed ? last.step : 0);
  }

  function stop() {
    const { panel, slides, dialog } = talk;
    talk = null;
    remember({ presenting: false });
    for (const slide of slides) slide.views?.forEach((view) => view.dispose());
    dialog.remove();
    if (panel.isDisposed) return;
    const notebook = panel.content;
    notebook.mode = "command";
    notebook.deselectAll();
    notebook.activeCellIndex = recall().cell;
    notebook.scrollToItem(notebook.activeCellIndex, "start");
    notebook.activate();
  }

  function activate(app) {
    const panel = () => app.shell.currentWidget;
    const isNotebook = () => Boolean(panel()?.hasClass("jp-NotebookPanel"));
    app.commands.addCommand("linreg-slides:start", {
      label: "Slides",
      caption: "Present this lesson. Escape leaves, and B blanks the screen.",
      execute: () => isNotebook() && start(panel()),
    });

    async function resumeAfterReload() {
      await Promise.all([app.restored, panel()?.context?.ready]);
      const { presenting, path, cell } = recall();
      if (talk || !presenting || !isNotebook() || panel().context.path !== path) return;
      panel().content.activeCellIndex = cell;
      start(panel());
    }
    app.shell.currentChanged?.connect(resumeAfterReload);

    // Capturing on the window comes before a slider, which would move on PageDown.
    addEventListener("keydown", onKey, true);
    addEventListener("resize", () => talk?.slides.forEach(fit));
  }

  // The shape in which JupyterLab expects a prebuilt extension.
  const plugin = { id: "linreg-slides:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["linreg-slides"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
