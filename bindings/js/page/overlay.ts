// Paints the library's debug drawing, in the worker, as a picture of the ground in view.
import type { Area, DebugCanvas, UnitId, Vec2, World } from "../dist/index.js";
import type { View } from "./messages.js";

function css(colour: number): string {
  return `#${(((colour << 8) | (colour >>> 24)) >>> 0).toString(16).padStart(8, "0")}`;
}

function pictureOf(colours: Uint32Array, width: number, height: number): OffscreenCanvas {
  const swapped = colours.map((argb) => (argb & 0xff00ff00) | ((argb >> 16) & 0xff) | ((argb & 0xff) << 16));
  const picture = new OffscreenCanvas(width, height);
  picture.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(swapped.buffer), width), 0, 0);
  return picture;
}

/** Shapes of one colour and width that come in a row are painted as one path, which is far quicker. */
class Painter implements DebugCanvas {
  readonly #context: OffscreenCanvasRenderingContext2D;
  readonly #zoom: number;
  #colour = 0;
  #width = 0; // 0 fills

  constructor(context: OffscreenCanvasRenderingContext2D, zoom: number) {
    this.#context = context;
    this.#zoom = zoom;
  }

  segment(from: Vec2, to: Vec2, width: number, colour: number): void {
    this.#begin(from, width, colour).lineTo(to.x, to.y);
  }

  circle({ x, y }: Vec2, radius: number, width: number, colour: number): void {
    this.#begin({ x: x + radius, y }, width, colour).arc(x, y, radius, 0, 2 * Math.PI);
  }

  disc(centre: Vec2, radius: number, colour: number): void {
    this.circle(centre, radius, 0, colour);
  }

  triangle(a: Vec2, b: Vec2, c: Vec2, colour: number): void {
    this.#begin(a, 0, colour).lineTo(b.x, b.y);
    this.#context.lineTo(c.x, c.y);
  }

  area(area: Area, colour: number): void {
    this.#begin(area, 0, colour).rect(area.x, area.y, area.width, area.height);
  }

  image(area: Area, colours: Uint32Array, width: number, height: number): void {
    this.finish();
    this.#context.drawImage(pictureOf(colours, width, height), area.x, area.y, area.width, area.height);
  }

  finish(): void {
    const context = this.#context;
    context.fillStyle = context.strokeStyle = css(this.#colour);
    context.lineWidth = this.#width / this.#zoom;
    if (this.#width > 0) context.stroke();
    else context.fill();
    context.beginPath();
  }

  #begin(at: Vec2, width: number, colour: number): OffscreenCanvasRenderingContext2D {
    if (width !== this.#width || colour !== this.#colour) this.finish();
    [this.#width, this.#colour] = [width, colour];
    this.#context.moveTo(at.x, at.y);
    return this.#context;
  }
}

export function paintOverlays(world: World, overlays: number, { area, zoom }: View, unit?: UnitId): ImageBitmap | null {
  const canvas = new OffscreenCanvas(Math.round(area.width * zoom), Math.round(area.height * zoom));
  const context = canvas.getContext("2d");
  if (!context || overlays === 0 || canvas.width * canvas.height === 0) return null;
  context.setTransform(zoom, 0, 0, zoom, -area.x * zoom, -area.y * zoom);
  context.imageSmoothingEnabled = false;
  const painter = new Painter(context, zoom);
  world.drawDebug({ overlays, clip: area, zoom, unit }, painter);
  painter.finish();
  return canvas.transferToImageBitmap();
}
