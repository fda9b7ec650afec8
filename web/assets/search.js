// Under each of Sphinx's results, show the passage that matched, and link straight to it.

const SPHINX_HIGHLIGHT_ENABLED = false;

Search.makeSearchSummary = (html, terms) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  page.querySelectorAll(".solution, .offers, .lab, .answer, .contents").forEach((part) => part.remove());
  const query = new URLSearchParams(location.search).get("q").trim().toLowerCase();
  const score = (part) => [query, ...terms].filter((term) => part.textContent.toLowerCase().includes(term)).length;
  const best = [...page.querySelectorAll("main :is(p, figcaption)")].reduce((one, other) => (score(other) > score(one) ? other : one), page.createElement("p"));
  const summary = document.createElement("p");
  summary.append(...best.childNodes);
  return summary;
};

addEventListener("click", ({ target }) => {
  const link = target.closest("ul.search > li > a");
  const query = encodeURIComponent(new URLSearchParams(location.search).get("q")?.trim());
  if (link && !link.hash) link.hash = `:~:text=${query.replaceAll("-", "%2D")}`;
});
