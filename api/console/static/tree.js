// A branch of the tree is read when it is first opened.
import { UNREACHABLE, fetchPart, fill, notify } from "./requests.js";

function unfold(branch) {
  const list = branch.lastElementChild;
  if (branch.open && !list.firstElementChild) fetchPart(branch.dataset.branch).then((html) => fill(list, html), () => notify(UNREACHABLE));
}

document.addEventListener("toggle", ({ target }) => target.dataset.branch && unfold(target), { capture: true });
document.querySelectorAll("[data-branch]").forEach(unfold);
