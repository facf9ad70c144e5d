// Sends forms in the background, so that a refusal is shown beside what was typed.
import { showDialog } from "./dialogs.js";
import { offerMeanings } from "./pickers.js";
import { notify, post } from "./requests.js";

export function showProblems(form, problems) {
  form.querySelector(".problems")?.remove();
  if (!problems?.length) return;
  const box = Object.assign(document.createElement("div"), { className: "problems", role: "alert" });
  box.append(...problems.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  const actions = form.querySelector(":scope > .actions:last-of-type");
  actions ? actions.before(box) : form.append(box);
  box.scrollIntoView({ block: "nearest" });
  offerMeanings(form, box);
}

/** Going to this page with another fragment would not load it again. */
export function go(address) {
  const { pathname, search, hash } = new URL(address, location);
  if (pathname !== location.pathname || search !== location.search) return location.assign(address);
  history.replaceState(null, "", pathname + search + hash);
  location.reload();
}

async function send(form, submitter) {
  const fields = new FormData(form, submitter);
  if (!fields.has("back")) fields.set("back", location.pathname + location.search);
  form.ariaBusy = "true";
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const reply = await post(action, fields, form.enctype === "multipart/form-data");
  if (reply.location) return go(reply.location);
  form.ariaBusy = "false";
  showProblems(form, reply.problems);
  if (reply.html) showDialog(reply.html);
  else if (!reply.problems) form.dispatchEvent(new CustomEvent("answered", { detail: reply, bubbles: true }));
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post" || "plain" in form.dataset) return;
  event.preventDefault();
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (form.ariaBusy !== "true" && (!question || confirm(question))) send(form, event.submitter);
});

// The browser may bring a page back as it was left.
addEventListener("pageshow", () => document.querySelectorAll("form[aria-busy]").forEach((form) => (form.ariaBusy = "false")));

document.addEventListener("change", ({ target }) => target.matches("[data-submits]") && target.form.requestSubmit());

// Over plain HTTP there is no clipboard to write to, and the text is only selected.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copies]")) return;
  target.select();
  navigator.clipboard?.writeText(target.value).then(() => notify("Copied."), () => {});
});

// A table of inputs gains an empty row when its last is written in.
document.addEventListener("input", ({ target }) => {
  const row = target.closest("[data-grows] > :last-child");
  if (!row) return;
  row.after(row.cloneNode(true));
  for (const each of row.nextElementSibling.querySelectorAll("input, select")) each.value = "";
});
