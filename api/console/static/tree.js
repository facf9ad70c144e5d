// A branch of the tree is read when it is first opened.
import { UNREACHABLE, fetchPart, fill, notify } from "./requests.js";

const asked = new WeakSet();

function unfold(branch) {
  if (!branch.open || asked.has(branch)) return;
  asked.add(branch);
  fetchPart(branch.dataset.branch).then((html) => fill(branch.lastElementChild, html), () => {
    asked.delete(branch);
    notify(UNREACHABLE);
  });
}

document.addEventListener("toggle", ({ target }) => target.dataset.branch && unfold(target), { capture: true });
document.addEventListener("filled", ({ target }) => target.querySelectorAll("[data-branch]").forEach(unfold));
document.querySelectorAll("[data-branch]").forEach(unfold);
