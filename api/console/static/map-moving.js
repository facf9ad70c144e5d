// Panning and zooming an SVG, by pointer, pinch, wheel and keyboard. Its letters keep their size.
const NEAREST = 12, FARTHEST = 0.6, LETTERS = 12.5, SMALLEST = 8;
const STEPS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };

export function movable(svg) {
  const box = svg.viewBox.baseVal;
  const whole = { x: box.x, y: box.y, width: box.width, height: box.height };
  const planned = Number(svg.getAttribute("font-size"));
  const pointers = new Map();
  let travelled = 0;

  function settle() {
    const letters = Math.min(LETTERS / svg.getScreenCTM().a, planned);
    svg.setAttribute("font-size", letters);
    svg.classList.toggle("close", letters < planned / 2);
  }

  function pan(x, y) {
    const { a: scale } = svg.getScreenCTM();
    box.x -= x / scale;
    box.y -= y / scale;
  }

  /** About a point of the window, or else the middle. */
  function zoom(factor, at) {
    const now = whole.width / box.width;
    const by = Math.min(Math.max(now * factor, FARTHEST), NEAREST) / now;
    const { x, y } = at ? new DOMPoint(...at).matrixTransform(svg.getScreenCTM().inverse()) : { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    Object.assign(box, { x: x - (x - box.x) / by, y: y - (y - box.y) / by, width: box.width / by, height: box.height / by });
    settle();
  }

  function fit() {
    Object.assign(box, whole);
    settle();
  }

  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), [event.clientX, event.clientY]);
  }, { passive: false });

  svg.addEventListener("pointerdown", ({ pointerId, clientX, clientY, button }) => {
    if (button) return;
    pointers.set(pointerId, [clientX, clientY]);
    travelled = 0;
  });
  addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
    if (!pointers.has(pointerId)) return;
    const [fromX, fromY] = pointers.get(pointerId);
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    pointers.set(pointerId, [x, y]);
    travelled += Math.hypot(x - fromX, y - fromY);
    if (other) zoom(Math.hypot(x - other[0], y - other[1]) / (Math.hypot(fromX - other[0], fromY - other[1]) || 1), other);
    else pan(x - fromX, y - fromY);
  });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, ({ pointerId }) => pointers.delete(pointerId));
  svg.addEventListener("dragstart", (event) => event.preventDefault());

  svg.addEventListener("keydown", (event) => {
    const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(factor || event.key in STEPS)) return;
    event.preventDefault();
    factor ? zoom(factor) : pan(...STEPS[event.key]);
    travelled = 0;
  });

  // On a phone, the names of a whole map would be too small to read.
  zoom(Math.max(1, SMALLEST / (planned * svg.getScreenCTM().a)));
  return { zoom, fit, wasDragged: () => [travelled > 5, (travelled = 0)][0] };
}
