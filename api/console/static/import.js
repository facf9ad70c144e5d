// The import page. Whatever goes wrong, the form comes back with all that was chosen and typed.
import { showDialog } from "./dialogs.js";
import { go, showProblems } from "./forms.js";
import { bytes, chosenFolder, dropped, lone, parcelOf, sizeOf } from "./import-choosing.js";
import { begin, follow, letGo, showOnly, showStage } from "./import-progress.js";
import { Refusal, check, deliver, send } from "./import-sending.js";
import { fill } from "./requests.js";

const part = (id) => document.getElementById(id);
const [form, list] = [part("import"), part("chosen")];
const address = form.getAttribute("action");
// Where the key of an import under way is kept, so that this page finds it again.
const MEMORY = `import ${address}`;
const CUT_OFF = "The server stopped answering. Import the same files again: it goes on where it stopped.";
let items = [];
let isSending = false;

function row(item) {
  const line = part("choice").content.firstElementChild.cloneNode(true);
  const count = item.isFolder && `a folder of ${item.files.length.toLocaleString()} file${item.files.length === 1 ? "" : "s"}`;
  const rest = item.passedOver && `${item.passedOver.toLocaleString()} hidden, sound or video left out`;
  line.querySelector("b").textContent = item.name;
  line.querySelector("small").textContent = [count, bytes(sizeOf(item.files)), rest].filter(Boolean).join(" · ");
  Object.assign(line.querySelector("button"), { ariaLabel: `Leave out ${item.name}`, onclick: () => choose([], item) });
  return line;
}

function choose(added, unwanted) {
  items = [...items.filter((item) => item !== unwanted && !added.some(({ name }) => name === item.name)), ...added];
  list.replaceChildren(...items.map(row));
  list.hidden = !items.length;
  showProblems(form, []);
}

function pasted() {
  const [title, text] = [part("title").value.trim().replaceAll("/", "-"), part("text").value];
  if (part("pasted").hidden || !text.trim()) return [];
  const name = title || text.trim().replace(/[#/]/g, "").trim().split(/\s+/, 6).join(" ").slice(0, 60);
  return [lone(new File([text], `${name || "Pasted text"}.${/^(---|#+ )/.test(text.trim()) ? "md" : "txt"}`))];
}

function comeBack(problems) {
  showOnly("asking");
  showProblems(form, problems);
  if (problems) form.querySelector(".primary").focus();
}

function endByRun(run) {
  localStorage.removeItem(MEMORY);
  run?.status === "DONE" ? showOnly("finished") : comeBack([run?.error ?? CUT_OFF]);
}

async function runImport(post) {
  const key = [...crypto.getRandomValues(new Uint32Array(4))].join("-");
  const answered = new AbortController();
  let reply;
  const onBegun = () => ((isSending = false), localStorage.setItem(MEMORY, key));
  const following = follow(`${address}/runs/${key}`, { signal: answered.signal, isAwaited: () => !reply, onBegun });
  try {
    reply = await post({ key });
    // A proxy may give up on a long request, while the import goes on.
    if (reply.isLost) return endByRun(await following);
  } finally {
    answered.abort();
  }
  localStorage.removeItem(MEMORY);
  isSending = false;
  if (reply.location) return go(reply.location);
  if (reply.problems) return comeBack(reply.problems);
  fill(part("report"), reply.html);
  showOnly("report");
}

async function runPreview(post) {
  const { html, problems } = await post({});
  comeBack(problems);
  if (html) showDialog(html);
}

async function submit(previewing) {
  const all = [...items, ...pasted()];
  const { folder, files } = parcelOf(all);
  check(files, form.dataset);
  const signal = begin(`${previewing ? "Previewing" : "Importing"} ${all.length > 1 ? `${files.length} files` : all[0].name}`);
  const size = sizeOf(files);
  const showSent = (done) => showStage("Sending the files", done / (size || 1), `${bytes(done)} of ${bytes(size)}`);
  isSending = !previewing;
  const body = JSON.stringify(await deliver(files, form.dataset.uploads, showSent, signal));
  const onSent = (share) => {
    if (share < 1) return showStage("Sending the files", share);
    showStage("Starting", null);
    if (!previewing) letGo();
  };
  const choices = { ...Object.fromEntries(new FormData(form)), folder };
  const post = (more) => send(`${previewing ?? address}?${new URLSearchParams({ ...choices, ...more })}`, body, onSent, signal);
  await (previewing ? runPreview : runImport)(post);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (part("asking").hidden) return;
  try {
    await submit(event.submitter?.getAttribute("formaction"));
  } catch (error) {
    comeBack(error.name === "AbortError" ? null : [error.message]);
    if (!(error instanceof Refusal) && error.name !== "AbortError") throw error;
  } finally {
    isSending = false;
  }
});

for (const [id, itemsOf] of [["files", (files) => [...files].map(lone)], ["folder", chosenFolder]]) {
  part(id).addEventListener("change", ({ target }) => {
    choose(itemsOf(target.files));
    target.value = "";
  });
}

part("paste").addEventListener("click", ({ currentTarget: button }) => {
  button.ariaExpanded = !(part("pasted").hidden = !part("pasted").hidden);
  part("title").focus();
});

// The whole page takes a drop: one that missed would have the browser leave for the file.
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dragging", type === "dragover");
    if (type !== "drop" || !part("working").hidden) return;
    if (part("asking").hidden) items = [];
    showOnly("asking");
    dropped(event.dataTransfer).then(choose, () => showProblems(form, ["That could not be read. Try choosing it instead."]));
  });
}

addEventListener("beforeunload", (event) => isSending && event.preventDefault());

const unfinished = localStorage.getItem(MEMORY);
if (unfinished) {
  begin("Importing");
  letGo();
  follow(`${address}/runs/${unfinished}`).then(endByRun);
}
