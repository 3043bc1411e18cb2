// Commands: building them, and carrying them as bytes.
import { list, type Many } from "./codec.js";
import { check } from "./errors.js";
import { members, unitId } from "./generated/codecs.js";
import { Commands } from "./generated/methods.js";
import { layouts } from "./generated/raw.js";
import { type CommandKind, Result, type UnitId } from "./generated/types.js";
import type { Heap } from "./heap.js";
import { i32, u32 } from "./numbers.js";

/** A decoded command. `value` is the member that its kind reads, such as an OrderDef, or null. */
export interface Command {
  kind: CommandKind;
  units: UnitId[];
  value: unknown;
}

const { size, at: offsets } = layouts.throng_command;
const unitList = list(unitId, i32, offsets.unit_count - offsets.units);

export function packCommand(heap: Heap, kind: CommandKind, units: Many<UnitId> | null, value: unknown): number {
  const command = heap.allocate(size);
  heap.functions.throng_default_command(command, kind);
  if (units !== null) unitList.write(heap, command + offsets.units, units);
  members[kind]?.[1].write(heap, command + members[kind][0], value);
  return command;
}

export function unpackBytes(heap: Heap, bytes: Uint8Array): number {
  const [source, command, storage] = [heap.copyIn(bytes), heap.allocate(size), heap.allocate(bytes.byteLength)];
  check(heap, heap.functions.throng_decode_command(source, bytes.byteLength, command, storage));
  return command;
}

export function readCommand(heap: Heap, command: number): Command {
  const kind = i32.read(heap, command + offsets.kind);
  const value = members[kind]?.[1].read(heap, command + members[kind][0]) ?? null;
  return { kind, units: unitList.read(heap, command + offsets.units), value };
}

type Writer = (subject: number, buffer: number, capacity: number, size: number) => Result;

/** Calls a function that writes bytes: first for their size, and then for them. */
export function writtenBy(heap: Heap, write: Writer, subject: number): Uint8Array<ArrayBuffer> {
  const sizeAt = heap.allocate(u32.size);
  const result = write(subject, 0, 0, sizeAt);
  const needed = u32.read(heap, sizeAt);
  const buffer = heap.allocate(needed);
  check(heap, result === Result.BufferTooSmall ? write(subject, buffer, needed, sizeAt) : result);
  return heap.copyOut(buffer, needed);
}

/** Gives each command as bytes, for `World.apply` on this machine or another. */
export class Encoder extends Commands<Uint8Array> {
  readonly #heap: () => Heap;

  constructor(heap: () => Heap) {
    super();
    this.#heap = heap;
  }

  protected override submit(kind: CommandKind, units: Many<UnitId> | null, value: unknown): Uint8Array {
    const heap = this.#heap();
    return heap.scope(() =>
      writtenBy(heap, heap.functions.throng_encode_command, packCommand(heap, kind, units, value)),
    );
  }
}
