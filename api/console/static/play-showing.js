// Keeps the table as the server has it. Turns come as rendered HTML, and narration in progress only ever as text.
import { HEADERS } from "./requests.js";

const table = document.getElementById("table"), telling = document.getElementById("telling"), foot = document.getElementById("foot");
const NEAR = 160;
const overhang = () => foot.getBoundingClientRect().bottom - innerHeight;
// As the server sent each part, since a reader may have opened or closed it since.
const sent = new WeakMap([...document.querySelectorAll("[data-region] > *")].map((each) => [each, each.outerHTML]));

export function showFoot() {
  if (overhang() > 0) scrollBy(0, overhang());
}

/** Makes a change, and follows it down unless the reader has scrolled back. */
export function following(change) {
  const wasAtFoot = overhang() < NEAR;
  change();
  if (wasAtFoot) showFoot();
}

function renew(region, fresh) {
  const old = new Map([...region.children].map((each) => [each.id, each]));
  const parts = [...fresh.children].map((each) => {
    const was = old.get(each.id);
    if (was && sent.get(was) === each.outerHTML) return was;
    sent.set(each, each.outerHTML);
    if (was?.matches("details")) each.open = was.open;
    return each;
  });
  for (const each of old.values()) if (!parts.includes(each)) each.remove();
  parts.forEach((each, at) => region.children[at] === each || region.insertBefore(each, region.children[at] ?? null));
}

let told = null;
function drawTelling() {
  telling.hidden = !told;
  telling.className = `turn turn-${told?.entity ? "character" : "gm"}`;
  telling.firstElementChild.textContent = told?.entity?.name ?? "Narrator";
  telling.lastElementChild.textContent = told?.text ?? "";
  for (const turn of table.querySelectorAll("[data-position]")) turn.classList.toggle("retold", Number(turn.dataset.position) === told?.position);
}

async function fetchTable() {
  const reply = await fetch(table.dataset.address, { headers: HEADERS });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html"), focused = document.activeElement;
  if (!page.getElementById("table")) return;
  following(() => {
    for (const region of document.querySelectorAll("[data-region]")) {
      const fresh = page.querySelector(`[data-region="${region.dataset.region}"]`);
      if (fresh) renew(region, fresh);
    }
    drawTelling();
  });
  if (focused.isConnected) return;
  const twin = [...document.querySelectorAll("main button:enabled")].find((each) => focused.title && each.title === focused.title && each.checkVisibility());
  (twin ?? document.querySelector("#say textarea"))?.focus({ preventScroll: true });
}

let running = Promise.resolve(), waiting = null;
/** One request at a time, and one more for all that was asked meanwhile. If it fails, so has the socket, which says so. */
export function refresh() {
  return (waiting ??= running = running.then(() => ((waiting = null), fetchTable())).catch(() => {}));
}

/** Narration that has ended stays until the turn that it became is there. */
export function showTelling(now) {
  const hasEnded = told && !now;
  told = now;
  if (hasEnded) refresh().then(drawTelling);
  else if (now) following(drawTelling);
}
