// Which part of the map is in view. Pixels are those of CSS.
import type { Vec2 } from "../dist/index.js";
import { HEIGHT, WIDTH } from "./map.js";
import type { View } from "./messages.js";

const MOST_ZOOM = 48; // pixels to a cell

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export class Camera {
  readonly #element: HTMLElement;
  #centre = { x: WIDTH / 2, y: HEIGHT / 2 };
  #magnification = 1; // 1 shows the whole map

  constructor(element: HTMLElement) {
    this.#element = element;
  }

  get view(): View {
    const zoom = this.#fittingZoom() * this.#magnification;
    const [width, height] = [this.#element.clientWidth / zoom, this.#element.clientHeight / zoom];
    // Along an axis on which the whole map is in view, it stays in the middle.
    const edge = (centre: number, shown: number, whole: number) =>
      shown >= whole ? (whole - shown) / 2 : clamp(centre - shown / 2, 0, whole - shown);
    return {
      area: { x: edge(this.#centre.x, width, WIDTH), y: edge(this.#centre.y, height, HEIGHT), width, height },
      zoom,
    };
  }

  pointUnder(event: MouseEvent): Vec2 {
    const [{ area, zoom }, box] = [this.view, this.#element.getBoundingClientRect()];
    return { x: area.x + (event.clientX - box.left) / zoom, y: area.y + (event.clientY - box.top) / zoom };
  }

  pan(pixelsX: number, pixelsY: number): void {
    const { area, zoom } = this.view;
    this.#centre = { x: area.x + area.width / 2 + pixelsX / zoom, y: area.y + area.height / 2 + pixelsY / zoom };
  }

  /** Keeps the ground under the pointer where it is. */
  zoomAt(event: MouseEvent, factor: number): void {
    const before = this.pointUnder(event);
    this.#magnification = clamp(this.#magnification * factor, 1, MOST_ZOOM / this.#fittingZoom());
    const [after, { zoom }] = [this.pointUnder(event), this.view];
    this.pan((before.x - after.x) * zoom, (before.y - after.y) * zoom);
  }

  #fittingZoom(): number {
    return Math.max(Math.min(this.#element.clientWidth / WIDTH, this.#element.clientHeight / HEIGHT), 0.1);
  }
}
