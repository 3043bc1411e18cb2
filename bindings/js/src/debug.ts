// Passes the library's drawing callbacks on to a canvas.
import { addCallback } from "./callbacks.js";
import { type Given, put } from "./codec.js";
import { check } from "./errors.js";
import * as codecs from "./generated/codecs.js";
import { callbacks, layouts } from "./generated/raw.js";
import type { Area, DebugDraw, Vec2 } from "./generated/types.js";
import type { Heap } from "./heap.js";
import { u32 } from "./numbers.js";

/** Places and radii are in cells, widths in pixels, and colours are 0xAARRGGBB. */
export interface DebugCanvas {
  segment?(from: Vec2, to: Vec2, width: number, colour: number): void;
  circle?(centre: Vec2, radius: number, width: number, colour: number): void;
  disc?(centre: Vec2, radius: number, colour: number): void;
  triangle?(a: Vec2, b: Vec2, c: Vec2, colour: number): void;
  area?(area: Area, colour: number): void;
  /** Colours, row by row, to stretch over the area without smoothing. */
  image?(area: Area, colours: Uint32Array, width: number, height: number): void;
}

type Shape = keyof DebugCanvas;

function relays(heap: Heap): Record<Shape, (canvas: DebugCanvas, ...values: number[]) => void> {
  const point = (at: number) => codecs.vec2.read(heap, at >>> 0);
  const area = (at: number) => codecs.area.read(heap, at >>> 0);
  const colours = (at: number, count: number) => new Uint32Array(heap.copyOut(at >>> 0, count * u32.size).buffer);
  return {
    segment: (canvas, from, to, width, colour) => canvas.segment?.(point(from), point(to), width, colour >>> 0),
    circle: (canvas, centre, radius, width, colour) => canvas.circle?.(point(centre), radius, width, colour >>> 0),
    disc: (canvas, centre, radius, colour) => canvas.disc?.(point(centre), radius, colour >>> 0),
    triangle: (canvas, a, b, c, colour) => canvas.triangle?.(point(a), point(b), point(c), colour >>> 0),
    area: (canvas, at, colour) => canvas.area?.(area(at), colour >>> 0),
    image: (canvas, at, from, width, height) => canvas.image?.(area(at), colours(from, width * height), width, height),
  };
}

export class DebugRelay {
  readonly #heap: Heap;
  readonly #pointers = new Map<Shape, number>();
  #canvas: DebugCanvas | null = null;
  // An exception must not unwind through the library, so it waits here, and the rest is not drawn.
  readonly #failures: unknown[] = [];

  constructor(heap: Heap) {
    this.#heap = heap;
    for (const [shape, relay] of Object.entries(relays(heap)) as [Shape, (...values: unknown[]) => void][]) {
      const pointer = addCallback(heap, callbacks[`throng_debug_draw_draw_${shape}`], (_context, ...values) => {
        try {
          if (this.#failures.length === 0) relay(this.#canvas, ...values);
        } catch (error) {
          this.#failures.push(error);
        }
      });
      this.#pointers.set(shape, pointer);
    }
  }

  get isDrawing(): boolean {
    return this.#canvas !== null;
  }

  draw(world: number, options: Given<DebugDraw>, canvas: DebugCanvas): void {
    const heap = this.#heap;
    const packed = put(heap, codecs.debugDraw, options);
    for (const [shape, pointer] of this.#pointers)
      if (canvas[shape]) u32.write(heap, packed + layouts.throng_debug_draw.at[`draw_${shape}`], pointer);
    this.#canvas = canvas;
    const result = heap.functions.throng_draw_debug(world, packed);
    this.#canvas = null;
    if (this.#failures.length > 0) throw this.#failures.pop();
    check(heap, result);
  }
}
