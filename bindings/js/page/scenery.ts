// Draws what lies under the units, and the marks that go over them.
import type { Area, Rect } from "../dist/index.js";
import { HEIGHT, Land, landAt, WIDTH } from "./map.js";
import type { View } from "./messages.js";

const LAND_COLOURS = {
  [Land.Grass]: [25, 33, 42],
  [Land.Marsh]: [28, 58, 50],
  [Land.Ford]: [44, 62, 78],
  [Land.River]: [22, 62, 112],
  [Land.Crag]: [72, 84, 104],
};
const BANK_LIGHT = 22; // added along the edges of water and rock
const [ROOF, ROOF_RIM, BOX, BOX_RIM] = ["#968062", "#e2cca6", "#3cffa018", "#3cffa0"];

function paintLand(): OffscreenCanvas {
  const image = new ImageData(WIDTH, HEIGHT);
  for (let y = 0; y < HEIGHT; y++)
    for (let x = 0; x < WIDTH; x++) {
      const land = landAt(x, y);
      const isBank =
        land >= Land.River &&
        [landAt(x - 1, y), landAt(x + 1, y), landAt(x, y - 1), landAt(x, y + 1)].some((other) => other !== land);
      const grain = ((Math.imul(x * 7919 + y, x + y * 104729) >>> 7) % 3) - 1;
      image.data.set(
        [...LAND_COLOURS[land].map((part) => part + grain + (isBank ? BANK_LIGHT : 0)), 255],
        4 * (y * WIDTH + x),
      );
    }
  const picture = new OffscreenCanvas(WIDTH, HEIGHT);
  picture.getContext("2d")?.putImageData(image, 0, 0);
  return picture;
}

const land = paintLand();

/** Clears a canvas, and gives its context measured in cells. */
function begin(canvas: HTMLCanvasElement, { area, zoom }: View): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This page needs a 2D canvas");
  const scale = canvas.width / area.width;
  context.setTransform(scale, 0, 0, scale, -area.x * scale, -area.y * scale);
  context.clearRect(area.x, area.y, area.width, area.height);
  context.lineWidth = 1.5 / zoom;
  return context;
}

function drawBox(context: CanvasRenderingContext2D, { x, y, width, height }: Area, fill: string, rim: string): void {
  [context.fillStyle, context.strokeStyle] = [fill, rim];
  context.fillRect(x, y, width, height);
  context.strokeRect(x, y, width, height);
}

export function drawGround(canvas: HTMLCanvasElement, view: View, buildings: Rect[]): void {
  const context = begin(canvas, view);
  context.imageSmoothingEnabled = false;
  context.drawImage(land, 0, 0);
  for (const building of buildings) drawBox(context, building, ROOF, ROOF_RIM);
}

export interface Marks {
  overlay: { picture: ImageBitmap | null; area: Area } | null;
  box: Area | null;
}

export function drawMarks(canvas: HTMLCanvasElement, view: View, { overlay, box }: Marks): void {
  const context = begin(canvas, view);
  if (overlay?.picture)
    context.drawImage(overlay.picture, overlay.area.x, overlay.area.y, overlay.area.width, overlay.area.height);
  if (box) drawBox(context, box, BOX, BOX_RIM);
}
