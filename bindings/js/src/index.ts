// Throng: deterministic path finding and crowd movement for real-time strategy games.
// Lengths are in cells and times in seconds.
export { addCallback } from "./callbacks.js";
export type { Given, Many } from "./codec.js";
export type { Column, Units } from "./columns.js";
export type { Command, Encoder } from "./commands.js";
export type { DebugCanvas } from "./debug.js";
export { ThrongError } from "./errors.js";
export { callbacks, layouts } from "./generated/raw.js";
export * from "./generated/types.js";
export type { Heap } from "./heap.js";
export { World } from "./world.js";
