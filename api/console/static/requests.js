// How scripts talk to the server. Only HTML that the server has rendered, and so escaped, goes into a page.

export const HEADERS = { "X-Requested-With": "canonry" };
export const UNREACHABLE = "The server does not answer. Is Canonry still running?";

/** A page's content, without its frame. */
export async function fetchPart(address, signal) {
  const reply = await fetch(address, { headers: HEADERS, signal });
  return reply.text();
}

/** Resolves to `{location}`, `{problems}`, `{html}`, or whatever other JSON the route gives. */
export async function post(address, fields, hasFiles = false) {
  try {
    const body = hasFiles ? fields : new URLSearchParams(fields);
    const reply = await fetch(address, { method: "POST", headers: HEADERS, body });
    const type = reply.headers.get("Content-Type") ?? "";
    if (type.includes("json")) return await reply.json();
    return type.includes("html") ? { html: await reply.text() } : { problems: [await reply.text()] };
  } catch {
    return { problems: [UNREACHABLE] };
  }
}

/** Puts rendered HTML in an element, and tells whoever enhances it. */
export function fill(element, html) {
  element.innerHTML = html;
  element.dispatchEvent(new Event("filled", { bubbles: true }));
}

/** Calls `work(signal)` once typing pauses, and aborts the call before it. */
export function latest(work, pause = 120) {
  let timer, controller;
  return () => {
    clearTimeout(timer);
    controller?.abort();
    const { signal } = (controller = new AbortController());
    timer = setTimeout(() => work(signal).catch(() => signal.aborted || notify(UNREACHABLE)), pause);
  };
}

let fading;
export function notify(text) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => notice.replaceChildren(), 4000 + 50 * text.length);
}
