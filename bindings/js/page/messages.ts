// What the page and the worker that runs the battle say to each other. Lengths are in cells.
import type { Area, Rect, Vec2 } from "../dist/index.js";

/** The ground in view, and the pixels that each cell takes. */
export interface View {
  area: Area;
  zoom: number;
}

export type Request =
  | { kind: "select"; area: Area; add: boolean }
  | { kind: "move" | "attack" | "command"; at: Vec2; queue: boolean }
  | { kind: "build"; area: Area }
  | { kind: "pause"; paused: boolean }
  | { kind: "look"; view: View; overlays: number };

/** A sprite is the x and y of a tick ago, those of now, its facing, its radius and its ink. */
export const SPRITE_FLOATS = 8;

export enum Ink {
  YourSpear,
  YourBow,
  YourKnight,
  TheirSpear,
  TheirBow,
  TheirKnight,
  Selected,
  Arrow,
}

export interface Frame {
  sprites: Float32Array<ArrayBuffer>;
  buildings: Rect[];
  counts: { yours: number; theirs: number; fallen: number; selected: number; tick: number };
  stepMilliseconds: number;
}

export type Report =
  | { kind: "frame"; frame: Frame }
  | { kind: "overlay"; picture: ImageBitmap | null; area: Area }
  | { kind: "notice"; text: string };

export const TICK_RATE = 15; // the drawing fills in between ticks, so a slow rate spares a slow machine
export const TICK_MILLISECONDS = 1000 / TICK_RATE;
