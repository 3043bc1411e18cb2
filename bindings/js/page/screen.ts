// The three canvases. Each is drawn again only when what it shows has changed.
import type { Area, Rect } from "../dist/index.js";
import type { Camera } from "./camera.js";
import { Crowd } from "./crowd.js";
import { type Frame, TICK_MILLISECONDS } from "./messages.js";
import { drawGround, drawMarks, type Marks } from "./scenery.js";

const LONGEST_GLIDE = 250; // milliseconds

export class Screen {
  readonly #canvases: HTMLCanvasElement[];
  readonly #camera: Camera;
  readonly #crowd: Crowd;
  readonly #marks: Marks = { overlay: null, box: null };
  readonly #stale = { ground: true, units: true, marks: true };
  #buildings: Rect[] = [];
  #tick = { number: -1, came: 0, lasts: TICK_MILLISECONDS };

  constructor(field: HTMLElement, camera: Camera) {
    this.#canvases = [...field.querySelectorAll("canvas")];
    this.#camera = camera;
    this.#crowd = new Crowd(this.#canvases[1]);
    this.#draw();
  }

  /** Call it when the camera has moved or the page has changed size. */
  refit(): void {
    for (const canvas of this.#canvases) {
      const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
        Math.round(side * devicePixelRatio),
      );
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    }
    Object.assign(this.#stale, { ground: true, units: true, marks: true });
  }

  showFrame({ sprites, buildings, counts }: Frame): void {
    this.#crowd.take(sprites);
    this.#stale.units = true;
    this.#stale.ground ||= JSON.stringify(buildings) !== JSON.stringify(this.#buildings);
    this.#buildings = buildings;
    if (counts.tick === this.#tick.number) return;
    // Units glide for as long as the last tick took, so that they are smooth when the worker is behind too.
    const came = performance.now();
    const lasts = Math.min(Math.max(came - this.#tick.came, TICK_MILLISECONDS), LONGEST_GLIDE);
    this.#tick = { number: counts.tick, came, lasts };
  }

  showOverlay(overlay: NonNullable<Marks["overlay"]>): void {
    this.#stale.marks ||= Boolean(overlay.picture ?? this.#marks.overlay?.picture);
    this.#marks.overlay?.picture?.close();
    this.#marks.overlay = overlay;
  }

  showBox(box: Area | null): void {
    this.#marks.box = box;
    this.#stale.marks = true;
  }

  #draw(): void {
    const { view } = this.#camera;
    const blend = Math.min((performance.now() - this.#tick.came) / this.#tick.lasts, 1);
    if (this.#stale.ground) drawGround(this.#canvases[0], view, this.#buildings);
    if (this.#stale.units) this.#crowd.draw(view, blend);
    if (this.#stale.marks) drawMarks(this.#canvases[2], view, this.#marks);
    Object.assign(this.#stale, { ground: false, units: blend < 1, marks: false });
    requestAnimationFrame(() => this.#draw());
  }
}
