// The page: its buttons and keys, and the link to the worker that runs the battle.
import { Overlay } from "../dist/index.js";
import { Camera } from "./camera.js";
import type { Frame, Report } from "./messages.js";
import { type Controls, type Tool, watchPointer } from "./pointer.js";
import { Screen } from "./screen.js";

const NOTICE_MILLISECONDS = 2500;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-60, 0],
  ArrowRight: [60, 0],
  ArrowUp: [0, -60],
  ArrowDown: [0, 60],
};
const HINTS: Record<Tool, string> = {
  select: "Drag a box round blue units, then right-click to move or attack. Shift adds and queues.",
  move: "Click where the selected units are to march. Shift queues.",
  attack: "Click where the selected units are to fight their way to. Shift queues.",
  build: "Drag out a wall, or click for a tower. Click a building to pull it down.",
};

function element(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

// What goes wrong stays on the page, where other notices fade.
function notify(text: string, lasting = false): void {
  const notice = element("notice");
  notice.textContent = text;
  for (const fading of notice.getAnimations()) fading.cancel();
  if (!lasting) notice.animate({ opacity: 0 }, { delay: NOTICE_MILLISECONDS, duration: 400, fill: "forwards" });
}
addEventListener("error", (event) => notify(event.message, true));

const camera = new Camera(element("field"));
const screen = new Screen(element("field"), camera);
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
let [overlays, started] = [0, false];

const controls: Controls = {
  tool: "select",
  send: (request) => worker.postMessage(request),
  showBox: (box) => screen.showBox(box),
  cameraMoved() {
    screen.refit();
    controls.send({ kind: "look", view: camera.view, overlays });
  },
};

function showFrame(frame: Frame): void {
  // The worker has only now begun to listen.
  if (!started) {
    controls.cameraMoved();
    controls.send({ kind: "pause", paused: element("pause").ariaPressed === "true" });
    notify("You command the blue army");
  }
  started = true;
  screen.showFrame(frame);
  for (const [id, count] of Object.entries(frame.counts)) element(id).textContent = count.toLocaleString("en");
  element("step").textContent = `${frame.stepMilliseconds.toFixed(0)} ms`;
}

function chooseTool(tool: Tool): void {
  controls.tool = tool;
  for (const button of element("tools").querySelectorAll("button"))
    button.ariaPressed = String(button.dataset.tool === tool);
  element("hint").textContent = `${HINTS[tool]} The wheel zooms, and the arrow keys or the middle button pan.`;
}

function makeToggle(button: HTMLElement, change: (pressed: boolean) => void): void {
  button.ariaPressed = "false";
  button.onclick = () => {
    button.ariaPressed = String(button.ariaPressed !== "true");
    change(button.ariaPressed === "true");
  };
}

function addOverlayButton(name: string, bit: number): void {
  const button = element("overlays").appendChild(document.createElement("button"));
  button.textContent = name.replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  makeToggle(button, () => {
    overlays ^= bit;
    controls.cameraMoved();
  });
}

worker.onmessage = ({ data }: MessageEvent<Report>) => {
  if (data.kind === "frame") showFrame(data.frame);
  else if (data.kind === "overlay") screen.showOverlay(data);
  else notify(data.text);
};
worker.onerror = (event) => notify(event.message ?? "The battle could not be loaded", true);
document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (Object.hasOwn(ARROWS, event.key)) {
    camera.pan(...ARROWS[event.key]);
    controls.cameraMoved();
  }
  for (const button of document.querySelectorAll("button"))
    if (button.dataset.key === event.key.toLowerCase()) button.click();
};
for (const button of element("tools").querySelectorAll("button"))
  button.onclick = () => chooseTool(button.dataset.tool as Tool);
for (const [name, bit] of Object.entries(Overlay)) if (typeof bit === "number") addOverlayButton(name, bit);
makeToggle(element("pause"), (paused) => controls.send({ kind: "pause", paused }));
chooseTool("select");
watchPointer(element("field"), camera, controls);
new ResizeObserver(controls.cameraMoved).observe(element("field"));
