// An input with `data-pick` suggests the names of entities, of the kind that it gives.
import { HEADERS, latest } from "./requests.js";

const names = Object.assign(document.createElement("datalist"), { id: "names" });
document.body.append(names);
let input;

const suggest = latest(async (signal) => {
  const address = new URL(document.body.dataset.names, location);
  if ("unfiltered" in input.dataset) address.search = "";
  address.searchParams.set("prefix", input.value);
  address.searchParams.set("kind", input.dataset.pick);
  const reply = await fetch(address, { headers: HEADERS, signal });
  const found = reply.ok ? await reply.json() : [];
  names.replaceChildren(...found.map(({ label, value }) => new Option(label, value)));
});

for (const type of ["focusin", "input"]) {
  document.addEventListener(type, ({ target }) => {
    if (!target.matches("input[data-pick]")) return;
    if (target !== input) names.replaceChildren();
    (input = target).setAttribute("list", names.id);
    suggest();
  });
}
