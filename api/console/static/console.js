// What every page does.
import "./dialogs.js";
import "./finder.js";
import "./forms.js";
import { offerMeanings } from "./pickers.js";
import { UNREACHABLE, fetchPart, fill, notify } from "./requests.js";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
function showLocalTimes(within) {
  for (const time of within.querySelectorAll("time[datetime]")) time.textContent = when.format(new Date(time.dateTime));
}
showLocalTimes(document);
document.addEventListener("filled", ({ target }) => showLocalTimes(target));

// What is slow to work out comes after the page.
for (const part of document.querySelectorAll("[data-load]")) {
  fetchPart(part.dataset.load).then((html) => fill(part, html), () => (part.textContent = UNREACHABLE));
}

const notice = document.getElementById("notice").textContent;
if (notice) notify(notice);

const refusedLens = document.querySelector(".lens .problems");
if (refusedLens) offerMeanings(refusedLens.closest("form"), refusedLens);

// The navigation comes before its button, so the focus is taken there and back.
function showNavigation(isShown) {
  const navigation = document.getElementById("navigation"), button = document.querySelector("[data-menu]");
  if (!navigation || navigation.classList.contains("open") === isShown) return;
  if (!isShown && navigation.contains(document.activeElement)) button.focus();
  navigation.classList.toggle("open", isShown);
  button.ariaExpanded = isShown;
  if (isShown) navigation.querySelector("li a").focus();
}

document.addEventListener("keyup", ({ key, target }) => {
  if (key !== "Tab") return;
  for (const menu of document.querySelectorAll(".menu-button[open]")) menu.open = menu.contains(target);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  for (const menu of document.querySelectorAll(".menu-button[open]")) {
    if (!event.composedPath().includes(menu) || target.closest("a")) menu.open = false;
  }
  if (!target.closest("#navigation")) showNavigation(target.closest("[data-menu]")?.ariaExpanded === "false");
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape") return;
  target.closest(".menu-button")?.querySelector("summary").focus();
  for (const menu of document.querySelectorAll(".menu-button[open]")) menu.open = false;
  showNavigation(false);
});

// A link's token is in its fragment, which reaches no server and no log. It is taken out of the address bar.
function signInByLink() {
  const form = document.querySelector("[data-sign-in]");
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!form || !token) return;
  history.replaceState(null, "", location.pathname + location.search);
  form.elements.token.value = token;
  form.requestSubmit();
}
signInByLink();
addEventListener("hashchange", signInByLink);
