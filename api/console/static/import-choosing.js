// What was dropped or chosen, as items `{name, isFolder, files: [{path, file}], passedOver}`.

/** Such as `.obsidian/`, and recordings, which no import reads. */
const isHidden = (path) => path.split("/").some((part) => part.startsWith("."));
const isWanted = ({ path, file }) => !isHidden(path) && !/^(audio|video)\//.test(file.type);

function folder(name, all) {
  const files = all.filter(isWanted).sort((one, other) => (one.path < other.path ? -1 : 1));
  return { name, isFolder: true, files, passedOver: all.length - files.length };
}

export const lone = (file) => ({ name: file.name, isFolder: false, files: [{ path: file.name, file }], passedOver: 0 });

export function chosenFolder(files) {
  if (!files.length) return [];
  const [name] = files[0].webkitRelativePath.split("/");
  return [folder(name, [...files].map((file) => ({ path: file.webkitRelativePath.slice(name.length + 1), file })))];
}

async function filesUnder(directory, prefix = "") {
  const [reader, found] = [directory.createReader(), []];
  // A reader gives a hundred entries at a time.
  for (let entries; (entries = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const entry of entries.filter(({ name }) => !isHidden(name))) {
      const path = prefix + entry.name;
      if (entry.isDirectory) found.push(await filesUnder(entry, `${path}/`));
      else found.push({ path, file: await new Promise((...ends) => entry.file(...ends)) });
    }
  }
  return found.flat();
}

/** Call it within the event: a transfer is emptied afterwards. */
export function dropped(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  return Promise.all(
    items.map(async (item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? folder(entry.name, await filesUnder(entry)) : lone(item.getAsFile());
    }),
  );
}

/** One folder alone is imported as a folder, so that its renamed and deleted files are noticed. */
export function parcelOf(items) {
  const isWhole = items.length === 1 && items[0].isFolder;
  const prefix = ({ name, isFolder }) => (isFolder && !isWhole ? `${name}/` : "");
  // macOS spells accents apart, where links do not.
  const named = (item) => item.files.map(({ path, file }) => ({ name: (prefix(item) + path).normalize(), file }));
  return { folder: isWhole ? items[0].name.normalize() : "", files: items.flatMap(named) };
}

export const sizeOf = (files) => files.reduce((sum, { file }) => sum + file.size, 0);

export function bytes(size) {
  const [unit, name] = size < 2 ** 20 ? [2 ** 10, "KB"] : [2 ** 20, "MB"];
  const amount = size / unit;
  return `${(amount < 10 ? Math.ceil(amount * 10) / 10 : Math.ceil(amount)).toLocaleString()} ${name}`;
}
