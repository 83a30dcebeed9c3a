// Mouse, pen and touch, for the tools. One pointer makes a gesture. The wheel, two fingers or another mouse button move
// the camera.
import { length, type Point } from "../math/rect.ts";
import type { Viewport } from "../render/painter.ts";
import { zoomAbout } from "./camera.ts";
import { takesPointer } from "./input.ts";
import type { Gesture } from "./layer.ts";
import { onTable as tablePoint, type View, viewportIn } from "./view.ts";

/** A press that moves less than this many pixels is a tap. */
const DRAG_PIXELS = 6;

interface Press {
  /** Undefined once the gesture has been cancelled. */
  gesture?: Gesture;
  from: Point;
  isDrag: boolean;
}

export function listenToPointer(view: View): void {
  const { element, life } = view;
  const down = new Map<number, Point>();
  /** While there is no press, the pointers that are down move the camera. */
  let press: Press | undefined;
  let side = 0;

  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listen: (event: HTMLElementEventMap[Type]) => void,
  ): void =>
    element.addEventListener(type, (event) => view.isPassive || listen(event), { signal: life.signal, passive: false });
  const onScreen = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY });
  const viewport = (): Viewport => viewportIn(view, view.panes[side]);
  const onTable = (at: Point): Point => tablePoint(view, at, view.panes[side]);
  const movesCamera = (): boolean => !!view.hasCamera && !takesPointer(view);
  const findSide = ({ target }: Event): void => {
    if (down.size === 0)
      side = Math.max(
        0,
        view.panes.findIndex((pane) => pane.element.contains(target as Node)),
      );
  };
  const cancel = (): void => {
    const gesture = press?.gesture;
    if (press) press.gesture = undefined;
    if (gesture) view.act(() => gesture.cancel?.());
  };

  function moveCamera(id: number, from: Point, to: Point): void {
    const other = [...down].find(([each]) => each !== id)?.[1];
    const spread = (point: Point): number => (other ? Math.max(length(point.x - other.x, point.y - other.y), 1) : 1);
    const [before, after] = [onTable(from), onTable(to)];
    view.camera.x -= (after.x - before.x) / down.size;
    view.camera.y -= (after.y - before.y) / down.size;
    const middle = other && onTable({ x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
    if (middle) zoomAbout(view.camera, viewport(), middle, spread(to) / spread(from));
    view.dirty = true;
  }

  on("pointerdown", (event) => {
    findSide(event);
    cancel();
    // Such a click may open the browser's menu, and then the page never hears the button come up.
    if (!movesCamera() && (event.button !== 0 || event.ctrlKey)) return;
    const from = onScreen(event);
    down.set(event.pointerId, from);
    element.setPointerCapture(event.pointerId);
    press = undefined;
    if (down.size > 1 || event.button !== 0) return;
    Object.assign(view, { side, dirty: true });
    const reach = (event.pointerType === "touch" ? 16 : 7) / viewport().scale;
    const [gesture] = view.layers.flatMap((layer) => layer.gesture?.(onTable(from), reach) ?? []);
    if (gesture) press = { gesture, from, isDrag: false };
  });

  on("pointermove", (event) => {
    findSide(event);
    const to = onScreen(event);
    const from = down.get(event.pointerId);
    if (!from) return;
    down.set(event.pointerId, to);
    if (!press) return movesCamera() && moveCamera(event.pointerId, from, to);
    // A second button comes as a move, not as a press of its own.
    if (event.buttons > 1 && event.pointerType === "mouse") cancel();
    press.isDrag ||= length(to.x - press.from.x, to.y - press.from.y) > DRAG_PIXELS;
    const { gesture, isDrag } = press;
    if (gesture && isDrag) view.act(() => gesture.drag(onTable(to)));
  });

  on("pointerup", (event) => {
    const { gesture, isDrag } = press ?? {};
    press = undefined;
    down.delete(event.pointerId);
    if (gesture) view.act(() => (isDrag ? gesture.drop() : gesture.tap()));
  });

  // A tap may change the layout, and the click that follows it would press whatever has slid under the finger.
  if (view.hasCamera) on("touchend", (event) => event.cancelable && event.preventDefault());

  on("pointercancel", (event) => {
    cancel();
    down.delete(event.pointerId);
    press = undefined;
  });
  // A key ends the drag, because it may change the very thing that is being dragged. Escape then does nothing else.
  const endDrag = (event: KeyboardEvent): void => {
    if (event.key === "Escape" && press?.gesture) event.stopPropagation();
    if (event.key !== "Shift") cancel();
  };
  addEventListener("keydown", endDrag, { signal: life.signal, capture: true });

  if (!view.hasCamera) return;
  on("contextmenu", (event) => event.preventDefault());
  on("wheel", (event) => {
    event.preventDefault();
    if (!movesCamera()) return;
    findSide(event);
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    zoomAbout(view.camera, viewport(), onTable(onScreen(event)), Math.exp(-pixels / 400));
    view.dirty = true;
  });
}
