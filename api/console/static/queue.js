// The review queue: marks without leaving the page, and the keyboard.
import { notify, post } from "./requests.js";

const changes = [...document.querySelectorAll(".change")];
let current = changes.find(({ id }) => `#${id}` === location.hash);
// Marks go out in the order in which they were made, however fast the keys come.
let sent = Promise.resolve();

function choose(change) {
  current?.classList.remove("current");
  (current = change)?.classList.add("current");
}

function moveTo(change) {
  if (!change) return;
  change.focus({ preventScroll: true });
  change.scrollIntoView({ block: "nearest" });
}

function show({ counts, standings, problems }) {
  if (problems) return notify(problems.join(" "));
  for (const each of document.querySelectorAll("[data-count]")) each.textContent = counts[each.dataset.count].toLocaleString("en");
  for (const { position, standing } of standings) {
    const change = document.getElementById(`change-${position}`);
    change.dataset.standing = standing;
    change.querySelector(".accept").ariaPressed = standing === "TO_COMMIT";
    change.querySelector(".reject").ariaPressed = standing === "TO_REJECT";
  }
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.matches("[data-marks]")) {
    event.preventDefault();
    const fields = new FormData(form, submitter);
    if (submitter.ariaPressed === "true") fields.set("mark", "NONE");
    for (const { dataset } of changes) fields.append("shown", dataset.position);
    const mine = (sent = sent.then(() => post(form.getAttribute("action"), fields)).then(show).finally(() => {
      if (sent === mine) document.querySelector(".decide button").disabled = false;
    }));
    document.querySelector(".decide button").disabled = true;
  }
}, { capture: true });

document.addEventListener("focusin", ({ target }) => target.closest(".change") && choose(target.closest(".change")));

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, textarea, select, dialog")) return;
  const at = changes.indexOf(current);
  const holder = key === "A" || key === "R" ? current?.closest(".group") : current;
  const control = [...(holder?.querySelectorAll("[data-key]") ?? [])].find(({ dataset }) => dataset.key === key);
  if (key === "j") at + 1 < changes.length ? moveTo(changes[at + 1]) : sent.then(() => document.querySelector("a[rel=next]")?.click());
  else if (key === "k") moveTo(changes[at - 1]);
  else if (key === "c") sent.then(() => document.querySelector(".decide button")?.focus());
  else if (control && !control.disabled) {
    control.click();
    if ("ar".includes(key)) moveTo(changes[at + 1]);
    if ("AR".includes(key)) moveTo(holder.nextElementSibling?.querySelector(".change"));
  } else return;
  event.preventDefault();
});

current ? moveTo(current) : choose(changes[0]);
