// Choosing a node on the map, and its buttons.
import { save } from "./map-saving.js";
import { movable } from "./map-moving.js";
import { UNREACHABLE, fetchPart, fill, notify } from "./requests.js";

function enhance(map) {
  const view = movable(map);
  const panel = document.getElementById("chosen");
  let chosen;

  async function choose(node) {
    chosen = node;
    const id = node?.dataset.id;
    const lines = [...map.querySelectorAll("line")].filter(({ dataset }) => dataset.ends.split(" ").includes(id));
    const near = new Set([id, ...lines.flatMap(({ dataset }) => dataset.ends.split(" "))]);
    for (const each of map.children) {
      each.classList.toggle("near", Boolean(node) && (each.dataset.id ? near.has(each.dataset.id) : lines.includes(each)));
      each.classList.toggle("chosen", each === node);
    }
    map.classList.toggle("choosing", Boolean(node));
    const html = node ? await fetchPart(node.dataset.ties) : "";
    if (chosen !== node) return;
    fill(panel, html);
    panel.hidden = !node;
  }

  map.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!view.wasDragged()) choose(event.target.closest(".node")).catch(() => notify(UNREACHABLE));
  });
  map.addEventListener("dblclick", ({ target }) => target.closest(".node") && location.assign(target.closest(".node").getAttribute("href")));
  map.addEventListener("keydown", ({ key }) => key === "Escape" && choose(null));

  document.addEventListener("click", ({ target }) => {
    const { zoom, save: format, unchoose } = target.closest("button")?.dataset ?? {};
    if (zoom) Number(zoom) ? view.zoom(Number(zoom)) : view.fit();
    if (format) save(map, format);
    if (unchoose !== undefined) choose(null);
  });
}

document.querySelectorAll("#map").forEach(enhance);
