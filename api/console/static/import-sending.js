// Gets files to the server. Small ones travel with the import itself: a vault has thousands.
import { bytes, sizeOf } from "./import-choosing.js";
import { HEADERS, UNREACHABLE } from "./requests.js";

const LARGEST_INLINE = 2 ** 18;
const MOST_INLINE = 24 * 2 ** 20;
// What was uploaded for a preview, or for an import that was refused, is not sent again. The server keeps it for a day.
const uploads = new WeakMap();
const FRESH = 12 * 3600 * 1000;

export class Refusal extends Error {}

/** Resolves as `post` does, with `isLost` if no answer came. Unlike `fetch`, it says how much has gone. */
export function send(address, body, onSent, signal) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", address);
    for (const header of Object.entries(HEADERS)) request.setRequestHeader(...header);
    request.upload.onprogress = ({ loaded, total }) => onSent(loaded / total);
    request.onerror = () => resolve({ isLost: true, problems: [UNREACHABLE] });
    request.onabort = () => reject(signal.reason);
    request.onload = () => {
      const { status, responseText: text } = request;
      if (request.getResponseHeader("Content-Type")?.includes("json")) resolve(JSON.parse(text));
      else if (status === 200) resolve({ html: text });
      else if (status === 413) resolve({ problems: ["That is more than the server takes at once."] });
      else resolve({ isLost: true, problems: [UNREACHABLE] });
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(body);
  });
}

export function check(files, { largestFile, largestImport, mostFiles }) {
  const huge = files.find(({ file }) => file.size > largestFile);
  const [size, parts] = [sizeOf(files), "Import it in parts."];
  if (!files.length) throw new Refusal("There is nothing to import yet. Drop or choose a file, or paste some text.");
  if (huge) throw new Refusal(`“${huge.name}” has ${bytes(huge.file.size)}, and a file may have ${bytes(largestFile)}.`);
  if (size > largestImport) throw new Refusal(`That is ${bytes(size)}; an import takes ${bytes(largestImport)}. ${parts}`);
  if (files.length > mostFiles) throw new Refusal(`An import takes ${(+mostFiles).toLocaleString()} files. ${parts}`);
}

/** A browser refuses to read a file that has changed since it was chosen. */
const unreadable = (name) => new Refusal(`“${name}” cannot be read. If it has changed or moved, choose it again.`);

function base64(name, file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(file.size ? reader.result.slice(reader.result.lastIndexOf(",") + 1) : "");
    reader.onerror = () => reject(unreadable(name));
    reader.readAsDataURL(file);
  });
}

async function upload(address, name, file, onSent, signal) {
  await base64(name, file.slice(0, 1));
  if (!(Date.now() - uploads.get(file)?.at < FRESH)) {
    const { id, problems } = await send(`${address}?${new URLSearchParams({ name })}`, file, onSent, signal);
    if (problems) throw new Refusal(problems.join(" "));
    uploads.set(file, { id, at: Date.now() });
  }
  return uploads.get(file).id;
}

/** The files as the API takes them. `onSent` is told how many bytes are ready. */
export async function deliver(files, address, onSent, signal) {
  const inputs = [];
  let [done, inline] = [0, 0];
  for (const { name, file } of files) {
    signal.throwIfAborted();
    if (!file.size || (file.size <= LARGEST_INLINE && inline + file.size <= MOST_INLINE)) {
      inputs.push({ name, base64: await base64(name, file) });
      inline += file.size;
    } else {
      inputs.push({ name, upload: await upload(address, name, file, (share) => onSent(done + share * file.size), signal) });
    }
    onSent((done += file.size));
  }
  return inputs;
}
