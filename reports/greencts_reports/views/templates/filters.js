"use strict";
// Search and filters, kept in the URL. The page is whole without them.
const form = document.getElementById("filters");
const fields = [...form.elements].filter((field) => field.name);
const cases = [...document.querySelectorAll("[data-suite]")].map((element) => ({
  element,
  text: element.textContent.toLowerCase(),
}));

function matches({ element, text }, wanted) {
  const has = (name) =>
    !wanted.has(name) ||
    element.dataset[name] === wanted.get(name) ||
    element.dataset[name].split(" ").includes(wanted.get(name));
  const words = (wanted.get("q") ?? "").toLowerCase().split(/\s+/);
  return ["suite", "level", "status"].every(has) && words.every((word) => text.includes(word));
}

function applyFilters() {
  const wanted = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  const hideAlike = wanted.has("differ");
  for (const row of document.querySelectorAll("[data-alike]")) row.hidden = hideAlike;
  for (const each of cases) {
    each.element.hidden = !matches(each, wanted) || (hideAlike && "alike" in each.element.dataset);
  }
  for (const group of document.querySelectorAll("[data-group]")) {
    group.hidden = !group.querySelector("[data-suite]:not([hidden])");
  }
  const shown = cases.filter((each) => !each.element.hidden).length;
  document.getElementById("shown").textContent = `${shown} of ${cases.length} cases`;
  const url = new URL(location);
  url.search = wanted;
  try {
    history.replaceState(null, "", url);
  } catch {
    // A sandboxed frame may not change its URL; the filters work all the same.
  }
}

function fillForm(values) {
  for (const field of fields) {
    if (field.type === "checkbox") field.checked = values.has(field.name);
    else field.value = values.get(field.name) ?? "";
    if (field.selectedIndex < 0) field.value = "";
  }
  applyFilters();
}

// A link to a case opens it, even if a filter was hiding it.
function reveal(fragment) {
  const target = document.getElementById(fragment.slice(1));
  if (!target?.dataset.suite) return;
  if (target.hidden) fillForm(new URLSearchParams());
  for (const details of [target, ...target.querySelectorAll("details")]) details.open = true;
  target.scrollIntoView();
}

form.hidden = false;
form.addEventListener("input", applyFilters);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", (event) => {
  event.preventDefault();
  fillForm(new URLSearchParams());
});
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("click", (event) => {
  if (event.target.closest("a")?.getAttribute("href") === location.hash) reveal(location.hash);
});
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details.more")) details.open = true;
});
fillForm(new URLSearchParams(location.search));
reveal(location.hash);
