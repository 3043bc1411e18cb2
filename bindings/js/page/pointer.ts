// Turns the mouse, or a finger, into requests and movements of the camera.
import type { Area, Vec2 } from "../dist/index.js";
import type { Camera } from "./camera.js";
import type { Request } from "./messages.js";

export type Tool = "select" | "move" | "attack" | "build";

export interface Controls {
  tool: Tool;
  send(request: Request): void;
  showBox(box: Area | null): void;
  cameraMoved(): void;
}

const [LEFT, RIGHT, MIDDLE_HELD] = [0, 2, 4];
const CLICK_PIXELS = 4; // a shorter drag is a click
const WHEEL_PIXELS_TO_DOUBLE = 350;

function between(a: Vec2, b: Vec2, zoom: number): Area {
  const [width, height] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
  if (Math.max(width, height) * zoom < CLICK_PIXELS) return { ...a, width: 0, height: 0 };
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width, height };
}

export function watchPointer(field: HTMLElement, camera: Camera, controls: Controls): void {
  let start: Vec2 | null = null;
  const dragged = (from: Vec2, event: MouseEvent) => between(from, camera.pointUnder(event), camera.view.zoom);
  field.onpointerdown = (event) => {
    const [{ tool }, at] = [controls, camera.pointUnder(event)];
    field.setPointerCapture(event.pointerId);
    if (event.button === RIGHT) controls.send({ kind: "command", at, queue: event.shiftKey });
    else if (event.button !== LEFT) event.preventDefault();
    else if (tool === "move" || tool === "attack") controls.send({ kind: tool, at, queue: event.shiftKey });
    else start = at;
  };
  field.onpointermove = (event) => {
    if (start) controls.showBox(dragged(start, event));
    if (!(event.buttons & MIDDLE_HELD)) return;
    camera.pan(-event.movementX, -event.movementY);
    controls.cameraMoved();
  };
  field.onpointerup = (event) => {
    if (!start) return;
    const area = dragged(start, event);
    controls.send(controls.tool === "build" ? { kind: "build", area } : { kind: "select", area, add: event.shiftKey });
  };
  field.onlostpointercapture = () => {
    start = null;
    controls.showBox(null);
  };
  field.onwheel = (event) => {
    event.preventDefault();
    camera.zoomAt(event, 2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE));
    controls.cameraMoved();
  };
  field.oncontextmenu = (event) => event.preventDefault();
}
