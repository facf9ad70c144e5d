// The map as it is shown, as a picture that needs no style sheet.
const PAINT = ["fill", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-linejoin", "opacity", "visibility", "paint-order", "text-anchor", "font-family", "vector-effect"];
const SVG = "http://www.w3.org/2000/svg";

function create(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const each of attributes) element.setAttribute(...each);
  return element;
}

function standalone(map) {
  const { width, height } = map.getBoundingClientRect();
  const { a: scale, e, f } = map.getCTM();
  const shown = { x: -e / scale, y: -f / scale, width: width / scale, height: height / scale };
  const picture = create("svg", Object.entries({ width, height, viewBox: Object.values(shown).join(" "), "font-size": map.getAttribute("font-size") }));
  picture.append(create("rect", Object.entries({ ...shown, fill: getComputedStyle(map.parentElement).backgroundColor })));
  for (const shape of map.querySelectorAll("line, rect, text")) {
    const style = getComputedStyle(shape);
    const geometry = [...shape.attributes].filter(({ name }) => !/^(class|data-|aria-)/.test(name)).map(({ name, value }) => [name, value]);
    const copy = create(shape.localName, [...geometry, ...PAINT.map((name) => [name, style.getPropertyValue(name)])]);
    if (shape.localName === "rect") copy.setAttribute("opacity", getComputedStyle(shape.parentElement).opacity);
    if (shape.localName === "text") copy.textContent = shape.textContent;
    picture.append(copy);
  }
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

async function rasterized(picture) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(picture) });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * 2, image.height * 2);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

export async function save(map, format) {
  const picture = standalone(map);
  const href = URL.createObjectURL(format === "png" ? await rasterized(picture) : picture);
  Object.assign(document.createElement("a"), { href, download: `relationships.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
