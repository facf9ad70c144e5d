// The search field in the bar, which suggests as one types.
import { fetchPart, fill, latest } from "./requests.js";

function enhance(finder) {
  const field = finder.elements.q;
  const list = finder.querySelector(".suggestions");

  field.addEventListener("input", latest(async (signal) => {
    const address = new URL(finder.dataset.finder, location);
    address.searchParams.set("q", field.value);
    fill(list, field.value.trim() ? await fetchPart(address, signal) : "");
    list.hidden = !list.firstElementChild || !finder.contains(document.activeElement);
  }));

  finder.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      field.focus();
      list.hidden = true;
    } else if (step && list.firstElementChild) {
      event.preventDefault();
      list.hidden = false;
      const stops = [field, ...list.children];
      stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    }
  });

  for (const type of ["focusin", "click"]) {
    document.addEventListener(type, ({ target }) => finder.contains(target) || (list.hidden = true));
  }

  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.closest("input, textarea, select, dialog")) {
      event.preventDefault();
      field.focus();
    }
  });
}

document.querySelectorAll("[data-finder]").forEach(enhance);
