// What reading needs: the theme and the print button. Not a module, so it also runs from a disk.

{
  const root = document.documentElement, system = matchMedia("(prefers-color-scheme: dark)");
  const KEY = "linreg-course/theme";
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  try {
    if (localStorage[KEY]) root.dataset.theme = localStorage[KEY];
  } catch {} // storage is switched off

  addEventListener("DOMContentLoaded", () => {
    const toggle = document.querySelector(".theme");
    toggle.ariaPressed = isDark();
    toggle.onclick = () => {
      root.dataset.theme = isDark() ? "light" : "dark";
      toggle.ariaPressed = isDark();
      try {
        localStorage[KEY] = root.dataset.theme;
      } catch {}
    };
    document.querySelector(".print")?.addEventListener("click", () => print());

    const contents = document.querySelector("#contents-list");
    contents.addEventListener("click", ({ target }) => target.closest("a") && contents.togglePopover(false));
    contents.querySelector("a.current")?.setAttribute("aria-current", "page");

    // Whatever is too wide for the page scrolls by itself, so the keyboard must reach it.
    const wide = new ResizeObserver((entries) => {
      for (const { target } of entries) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    });
    const watch = () => document.querySelectorAll("main :is(pre, table, .katex-display, .result)").forEach((part) => wide.observe(part));
    document.fonts.ready.then(watch);
    addEventListener("replied", watch);

    if (location.protocol !== "file:") return;
    for (const place of document.querySelectorAll(".lab-status, .reply:empty")) {
      place.textContent = course.words.fromDisk;
    }
  });
}
