// The pointer and the keys on the map. For the keyboard, the middle of the map stands for the pointer.

/** A pointer that moves fewer pixels than this has clicked, not dragged. */
const CLICK_SLACK = 4;
export const ZOOM_STEP = 1.5;

export function listenToPointer(canvas, view) {
  const pointOf = (event) => [event.offsetX, event.offsetY];
  let drag = null;
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    view.isAiming = false;
    const isPlain = event.button === 0 && !event.shiftKey;
    drag = { point: pointOf(event), isPlain, travelled: 0, taken: isPlain && view.onPress(pointOf(event)) };
  });
  canvas.addEventListener("pointermove", (event) => {
    const point = pointOf(event);
    if (drag?.taken) return drag.taken.move(point);
    if (!drag) return view.onHover(point);
    const [right, down] = point.map((at, axis) => at - drag.point[axis]);
    drag.point = point;
    drag.travelled += Math.hypot(right, down);
    view.move((lens) => lens.drag(right, down, drag.isPlain));
    if (drag.travelled >= CLICK_SLACK) view.onHover();
  });
  const release = () => {
    drag?.taken?.end?.();
    drag = null;
  };
  canvas.addEventListener("pointerup", (event) => {
    if (event.button === 0 && !drag?.taken && drag?.travelled < CLICK_SLACK) view.onClick(pointOf(event));
    release();
  });
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", () => view.onHover());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  const zoom = (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    view.zoom(Math.exp(-pixels / 500), pointOf(event));
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}

export function listenToKeys(canvas, view) {
  /** What Enter has picked up, and the next Enter puts down. */
  let held = null;
  const release = () => {
    held?.end?.();
    held = null;
  };
  const act = () => {
    if (held) return release();
    held = view.onPress(view.middle) || null;
    if (!held) view.onClick(view.middle);
  };
  const actions = {
    "+": () => view.zoom(ZOOM_STEP),
    "=": () => view.zoom(ZOOM_STEP),
    "-": () => view.zoom(1 / ZOOM_STEP),
    0: () => view.fit(),
    PageUp: () => view.showStorey(view.storey + 1),
    PageDown: () => view.showStorey(view.storey - 1),
    Enter: act,
    " ": act,
  };
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (actions[event.key]) actions[event.key]();
    else if (!view.move((lens) => lens.obey(event))) return;
    event.preventDefault();
    view.isAiming = true;
    view.redraw();
    if (held && actions[event.key] !== act) held.move(view.middle);
    if (!held) view.onHover(view.middle);
  });
  canvas.addEventListener("blur", () => {
    release();
    if (view.isAiming) view.onHover();
    view.isAiming = false;
    view.redraw();
  });
}

/** Presses a control for a letter, wherever the focus is but in a field. */
export function addShortcut(letter, control) {
  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("textarea, select, input[type=number]");
    if (event.key.toLowerCase() === letter && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) control.click();
  });
}
