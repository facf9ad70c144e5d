// A link with `data-dialog` opens its page over this one.
import { UNREACHABLE, fetchPart, fill, notify } from "./requests.js";

const dialog = document.getElementById("dialog");
const content = dialog.querySelector(".dialog-content");

export function showDialog(html) {
  fill(content, html);
  dialog.setAttribute("aria-label", content.querySelector("h1")?.textContent.trim() ?? "Details");
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  const field = [...content.querySelectorAll("form :is(input, select, textarea)")].find((each) => each.checkVisibility());
  (content.querySelector("[autofocus]") ?? field ?? dialog.querySelector(".close")).focus();
}

export function closeDialog() {
  dialog.close();
}

export function openDialog(address) {
  return fetchPart(address).then(showDialog, () => notify(UNREACHABLE));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-dialog]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    // A dialog gives the focus back to what had it, and a menu's link will be hidden by then.
    link.closest(".menu-button")?.querySelector("summary").focus();
    openDialog(link.href);
  }
  if (event.target.closest("[data-close]")) closeDialog();
});

// A stray click beside a form must not lose what was typed.
dialog.addEventListener("mousedown", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const isBeside = target === dialog && (x < left || x > right || y < top || y > bottom);
  if (isBeside && !content.querySelector("form")) closeDialog();
});
