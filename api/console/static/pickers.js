// An input with `data-pick` suggests the names of entities, of the kind that it gives, leaving out `data-but`.
// While it holds the text in `data-named`, its form sends the id in `data-means`, so nobody has to read or type an id.
import { HEADERS, latest } from "./requests.js";

const MOST_OFFERED = 6;
const names = Object.assign(document.createElement("datalist"), { id: "names" });
document.body.append(names);
let input, suggested = [];

async function optionsFor(picker, signal) {
  const address = new URL(document.body.dataset.names, location);
  if ("unfiltered" in picker.dataset) address.search = "";
  address.searchParams.set("prefix", picker.value);
  address.searchParams.set("kind", picker.dataset.pick);
  const reply = await fetch(address, { headers: HEADERS, signal });
  return reply.ok ? (await reply.json()).filter(({ id }) => id !== picker.dataset.but) : [];
}

function pick(picker, { value, id }) {
  picker.value = value;
  Object.assign(picker.dataset, { named: value, means: id });
}

const suggest = latest(async (signal) => {
  suggested = await optionsFor(input, signal);
  names.replaceChildren(...suggested.map(({ label, value }) => new Option(label, value)));
});

/** Under a refusal that quotes what a picker holds, a button for each entity that it may mean. */
export async function offerMeanings(form, box) {
  const picker = [...form.querySelectorAll("[data-pick]")].find(({ value }) => box.textContent.includes(`“${value.trim()}”`));
  const options = picker ? await optionsFor(picker).catch(() => []) : [];
  if (!options.length) return;
  const row = Object.assign(document.createElement("div"), { className: "actions" });
  for (const option of options.slice(0, MOST_OFFERED)) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: option.value });
    button.addEventListener("click", () => {
      pick(picker, option);
      picker.focus();
      box.remove();
    });
    row.append(button);
  }
  box.append(row);
}

for (const type of ["focusin", "input"]) {
  document.addEventListener(type, ({ target }) => {
    if (!target.matches("input[data-pick]")) return;
    if (target !== input) names.replaceChildren(...(suggested = []));
    (input = target).setAttribute("list", names.id);
    const namesake = suggested.find(({ value, isNamesake }) => isNamesake && value === input.value);
    if (namesake) pick(input, namesake);
    suggest();
  });
}

document.addEventListener("formdata", ({ target, formData }) => {
  for (const { name, value, dataset } of target.querySelectorAll("[data-means]")) {
    if (value !== dataset.named) continue;
    const values = formData.getAll(name);
    formData.delete(name);
    for (const each of values.with(values.indexOf(value), dataset.means)) formData.append(name, each);
  }
});
