// Runs the battle off the page's thread, so that a slow tick never holds up the mouse or the drawing.
import { ThrongError } from "../dist/index.js";
import { Battle, THEIRS, YOURS } from "./battle.js";
import { type Report, type Request, TICK_MILLISECONDS, type View } from "./messages.js";
import { paintOverlays } from "./overlay.js";
import { build, order, select, selection } from "./player.js";
import { spritesOf } from "./sprites.js";

const OVERLAY_TICKS = 4; // between repaints
const SMOOTHING = 0.1; // of the time shown for a step

const battle = await Battle.create();
let look: { view: View; overlays: number } | null = null;
let [paused, changed, stepMilliseconds] = [false, true, 0];

function report(message: Report, ...transfer: Transferable[]): void {
  postMessage(message, { transfer });
}

function reportFrame(): void {
  const { world, alive, fallen } = battle;
  const selected = battle.selected.reduce((sum, flag) => sum + flag, 0);
  const counts = { yours: alive[YOURS], theirs: alive[THEIRS], fallen, selected, tick: world.tick };
  const buildings = world.listBuildings().map((id) => world.getBuilding(id));
  const sprites = spritesOf(battle, counts.tick);
  report({ kind: "frame", frame: { sprites, buildings, counts, stepMilliseconds } }, sprites.buffer);
}

function reportOverlay(): void {
  if (!look) return;
  const picture = look.overlays ? paintOverlays(battle.world, look.overlays, look.view, selection(battle)[0]) : null;
  report({ kind: "overlay", picture, area: look.view.area }, ...(picture ? [picture] : []));
}

function meet(request: Request): string | null {
  if (request.kind === "pause") paused = request.paused;
  else if (request.kind === "look") look = request;
  else if (request.kind === "select") select(battle, request.area, request.add);
  else if (request.kind === "build") return build(battle, request.area);
  else return order(battle, request.kind, request.at, request.queue);
  return null;
}

/** A machine that cannot keep up plays more slowly, and never tries to catch up. */
function beat(): void {
  const began = performance.now();
  if (!paused) {
    battle.tick();
    stepMilliseconds += (performance.now() - began - stepMilliseconds) * SMOOTHING;
  }
  if (changed || !paused) reportFrame();
  if (changed || (!paused && battle.world.tick % OVERLAY_TICKS === 0)) reportOverlay();
  changed = false;
  setTimeout(beat, began + TICK_MILLISECONDS - performance.now());
}

self.onmessage = ({ data }: MessageEvent<Request>) => {
  changed = true;
  try {
    const text = meet(data);
    if (text) report({ kind: "notice", text });
  } catch (error) {
    if (!(error instanceof ThrongError)) throw error;
    report({ kind: "notice", text: error.message });
  }
};
beat();
