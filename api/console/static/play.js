// The table: sends what is typed, and shows what `tableChanged` tells.
import { go } from "./forms.js";
import { following, refresh, showFoot, showTelling } from "./play-showing.js";
import { post } from "./requests.js";
import { subscribe } from "./subscribing.js";

const WATCH = `subscription($universe: String!, $story: String!, $character: Mention) {
  tableChanged(universe: $universe, story: $story, character: $character) { revision telling { position text entity { name } } } }`;
const MASTER = "*";
const [table, form, notes, failure, state] = ["table", "say", "notes", "failure", "state"].map((id) => document.getElementById(id));
const { universe, story, character } = table.dataset;
let { revision } = table.dataset, trouble = "";

function showState() {
  const text = trouble || ("busy" in table.dataset ? "Waiting for the answer…" : "");
  if (state.textContent !== text) following(() => (state.textContent = text));
}

subscribe(
  WATCH,
  { universe, story, character: character && character !== MASTER ? character : null },
  ({ tableChanged: now }) => {
    // After a break, whatever was missed.
    if (now.revision !== revision) refresh();
    revision = now.revision;
    showTelling(now.telling);
  },
  (text) => {
    if ((trouble = text)) revision = null;
    showState();
  },
);

function showAnswer(reply) {
  const problem = reply.failure ?? reply.problems?.join(" "), retry = failure.querySelector("button");
  notes.hidden = !reply.notes?.length;
  notes.lastElementChild.replaceChildren(...(reply.notes ?? []).map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  failure.hidden = !problem;
  failure.firstElementChild.textContent = problem ?? "";
  Object.assign(retry, { hidden: !(reply.failure && reply.retry), value: reply.retry ?? "" });
}

function enhance(field) {
  // A draft outlasts a reload, and a change of character.
  const key = `draft ${story}`;
  const write = (text) => sessionStorage.setItem(key, (field.value = text));
  field.value ||= sessionStorage.getItem(key) ?? "";
  field.addEventListener("input", () => sessionStorage.setItem(key, field.value));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (field.value.trim()) form.requestSubmit();
  });
  form.querySelector("select")?.addEventListener("change", ({ target }) => {
    const address = new URL(table.dataset.address, location);
    address.searchParams.set("character", target.value);
    location.replace(address);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { submitter } = event, question = submitter?.dataset.confirm;
    if ("busy" in table.dataset || (question && !confirm(question))) return;
    const fields = new FormData(form, submitter), typed = fields.has("command") ? "" : field.value;
    if (typed) write("");
    // On a phone the focus brings up the keyboard.
    if (!submitter?.closest(".turn-tools") && matchMedia("(pointer: fine)").matches) field.focus({ preventScroll: true });
    table.dataset.busy = "";
    document.getElementById("recap")?.remove();
    showAnswer({});
    showState();
    showFoot();
    const reply = await post(form.getAttribute("action"), fields);
    if (reply.location) return go(reply.location);
    if (typed && (reply.problems || reply.isUnsaid)) write([typed, field.value].filter(Boolean).join("\n"));
    await refresh();
    delete table.dataset.busy;
    showState();
    following(() => showAnswer(reply));
  });
}

if (form) enhance(form.elements.text);
// Back from a page that a command led to, the browser may show this one as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
history.scrollRestoration = "manual";
showFoot();
