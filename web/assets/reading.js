// What reading needs: the theme and the print button. Not a module, so it also runs from a disk.

{
  const root = document.documentElement, system = matchMedia("(prefers-color-scheme: dark)");
  const KEY = "linreg-course/theme";
  let chosen;
  try {
    chosen = localStorage[KEY];
  } catch {} // storage is switched off
  const paint = () => {
    root.dataset.theme = chosen ?? (system.matches ? "dark" : "light");
    document.querySelector(".theme")?.setAttribute("aria-pressed", root.dataset.theme === "dark");
  };
  system.onchange = paint;
  paint();

  addEventListener("DOMContentLoaded", () => {
    paint();
    document.querySelector(".theme").onclick = () => {
      chosen = root.dataset.theme === "dark" ? "light" : "dark";
      paint();
      try {
        localStorage[KEY] = chosen;
      } catch {}
    };
    document.querySelector(".print")?.addEventListener("click", () => print());

    const contents = document.querySelector("#contents-list");
    contents.addEventListener("click", ({ target }) => target.closest("a") && contents.togglePopover(false));
    contents.querySelector("a.current")?.setAttribute("aria-current", "page");

    // Whatever is too wide for the page scrolls by itself, so it must say so, and the keyboard must reach it.
    const label = (parts) => {
      for (const part of parts) delete part.dataset.wide; // or the label would change the measure
      const hidden = parts.map((part) => {
        const padding = parseFloat(getComputedStyle(part).paddingRight);
        return [part, part.scrollWidth - part.clientWidth, padding];
      });
      for (const [part, pixels, padding] of hidden) {
        if (pixels > 0) part.tabIndex = 0;
        if (pixels > padding + 4) part.dataset.wide = course.words.wide;
      }
    };
    const wide = new ResizeObserver((entries) => requestAnimationFrame(() => label(entries.map(({ target }) => target))));
    const watch = () => document.querySelectorAll("main :is(pre, table, .katex-display, .result)").forEach((part) => wide.observe(part));
    document.fonts.ready.then(watch);
    addEventListener("replied", watch);

    if (location.protocol !== "file:") return;
    for (const place of document.querySelectorAll(".lab-status, .practice-status, .reply:empty:not(.practice *)")) {
      place.textContent = course.words.fromDisk;
    }
  });
}
