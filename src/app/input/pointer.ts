// Mouse, pen and touch. One pointer makes a gesture; the wheel, two fingers or another button move the camera.
import { length, type Point } from "../../math/rect.ts";
import { type View, viewOf, zoomAbout } from "../../render/camera.ts";
import type { Wall } from "../../sim/entities.ts";
import { type App, act } from "../app.ts";
import { byId } from "../ui/dom.ts";
import { beginGesture, type Gesture, hover, leave } from "./gestures.ts";

/** A press that moves less than this many pixels is a tap. */
const DRAG_PIXELS = 6;

export function listenToPointer(app: App): void {
  const surface = byId("panes");
  const pressed = new Map<number, Point>();
  let active: { gesture: Gesture; from: Point; dragged: boolean } | undefined;
  let pane = surface;
  let ledGhost: Wall | undefined;

  const onScreen = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY });
  const view = (): View => viewOf(app.camera, app.game.area.outline, pane.clientWidth, pane.clientHeight);
  const onTable = ({ x, y }: Point): Point => {
    const { left, top, scale } = view();
    const frame = pane.getBoundingClientRect();
    return { x: left + (x - frame.left) / scale, y: top + (y - frame.top) / scale };
  };
  const aimAtPane = ({ target }: Event): void => {
    if (pressed.size === 0) pane = (target as Element).closest<HTMLElement>(".pane") ?? app.panes[0].element;
  };
  const cancel = (): void => {
    active = app.draft = undefined;
    app.dirty = true;
  };

  surface.oncontextmenu = (event) => event.preventDefault();
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      aimAtPane(event);
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      act(app, () => zoomAbout(app.camera, view(), onTable(onScreen(event)), Math.exp(-pixels / 400)));
    },
    { passive: false },
  );

  surface.onpointerdown = (event) => {
    aimAtPane(event);
    const from = onScreen(event);
    pressed.set(event.pointerId, from);
    surface.setPointerCapture(event.pointerId);
    cancel();
    if (pressed.size > 1 || event.button !== 0 || app.tool === "pan") return;
    const reach = (event.pointerType === "touch" ? 16 : 7) / view().scale;
    active = { gesture: beginGesture(app, onTable(from), reach), from, dragged: false };
  };

  surface.onpointermove = (event) => {
    aimAtPane(event);
    const to = onScreen(event);
    const from = pressed.get(event.pointerId);
    if (!from) {
      if (hover(app, onTable(to))) {
        app.dirty = true;
        ledGhost = app.game.ghost;
      }
      return;
    }
    pressed.set(event.pointerId, to);
    const current = active;
    if (current) {
      current.dragged ||= length(to.x - current.from.x, to.y - current.from.y) > DRAG_PIXELS;
      if (current.dragged) act(app, () => current.gesture.drag(onTable(to)));
      return;
    }
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    const spread = (point: Point): number => (other ? Math.max(length(point.x - other.x, point.y - other.y), 1) : 1);
    app.camera.x -= (to.x - from.x) / pressed.size / view().scale;
    app.camera.y -= (to.y - from.y) / pressed.size / view().scale;
    if (other) {
      zoomAbout(
        app.camera,
        view(),
        onTable({ x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 }),
        spread(to) / spread(from),
      );
    }
    app.dirty = true;
  };

  surface.onpointerup = (event) => {
    const current = active;
    if (current) act(app, current.dragged ? current.gesture.drop : current.gesture.tap);
    pressed.delete(event.pointerId);
    cancel();
  };

  surface.onpointerleave = () => app.game.ghost === ledGhost && act(app, () => leave(app));
  surface.onpointercancel = (event) => {
    pressed.delete(event.pointerId);
    cancel();
  };
  // A key may change the very thing that is being dragged.
  addEventListener("keydown", ({ key }) => key !== "Shift" && cancel());
}
