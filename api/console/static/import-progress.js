// Shows the stages of an import, and follows one that the server has begun.
import { HEADERS, UNREACHABLE } from "./requests.js";

const panel = document.getElementById("working");
const [stages, bar, amount, advice, stop] = [".stages", "progress", "#amount", "#advice", "#stop"].map((each) =>
  panel.querySelector(each),
);
const PAUSE = 700;
const PATIENCE = 15_000;

export function showOnly(id) {
  for (const part of document.querySelectorAll("#asking, #working, #report, #finished")) part.hidden = part.id !== id;
  document.getElementById(id).focus();
}

/** Gives the signal of the Stop button. */
export function begin(title) {
  const stopping = new AbortController();
  panel.querySelector("h1").textContent = title;
  advice.textContent = "Keep this tab open while the files are sent.";
  stages.replaceChildren();
  Object.assign(stop, { hidden: false, onclick: () => stopping.abort() });
  showOnly("working");
  return stopping.signal;
}

/** Once the server has the whole request, nothing stops it. */
export function letGo() {
  stop.hidden = true;
}

export function showStage(name, share, words = "") {
  if (stages.lastChild?.textContent !== name) {
    const line = [...stages.children].find((each) => each.textContent === name) ?? document.createElement("li");
    stages.append(Object.assign(line, { textContent: name }));
  }
  share == null ? bar.removeAttribute("value") : (bar.value = share);
  amount.textContent = words;
}

function showRun({ stage, done, total }) {
  advice.textContent = "You can close this tab. The import goes on, and its review will be waiting.";
  letGo();
  const words = total ? `${done.toLocaleString()} of ${total.toLocaleString()}` : "";
  showStage(stage, total ? done / total : null, words);
}

/** Resolves to the run once it is over, or to null if `isAwaited()` is false and there is none to follow. */
export async function follow(address, { signal, isAwaited = () => false, onBegun = () => {} } = {}) {
  for (let heard = Date.now(); !signal?.aborted; await new Promise((wake) => setTimeout(wake, PAUSE))) {
    const reply = await fetch(address, { headers: HEADERS }).catch(() => null);
    const { run } = reply?.ok ? await reply.json() : {};
    if (signal?.aborted) break;
    if (run && run.status !== "RUNNING") return run;
    if (run) {
      showRun(run);
      onBegun();
    } else if (!reply) amount.textContent = UNREACHABLE;
    if (run || isAwaited()) heard = Date.now();
    else if (Date.now() - heard > PATIENCE) break;
  }
  return null;
}
