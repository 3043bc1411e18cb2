import { type Given, type Many, put, readMany } from "./codec.js";
import { type Column, ColumnReader, type Units } from "./columns.js";
import { type Command, Encoder, packCommand, readCommand, unpackBytes, writtenBy } from "./commands.js";
import { type DebugCanvas, DebugRelay } from "./debug.js";
import { check } from "./errors.js";
import * as codecs from "./generated/codecs.js";
import { Queries } from "./generated/methods.js";
import { layouts } from "./generated/raw.js";
import type {
  CommandKind,
  DebugDraw,
  Event,
  OrderDef,
  Receipt,
  RestorePoint,
  UnitId,
  Vec2,
  WorldDef,
} from "./generated/types.js";
import { OrderKind, Result } from "./generated/types.js";
import type { Heap } from "./heap.js";
import { createHeap } from "./module.js";
import { i32, u32 } from "./numbers.js";

/** Calls a function that makes something through a pointer, and gives what it made. */
function made(heap: Heap, make: (result: number) => number): number {
  const result = heap.allocate(u32.size);
  check(heap, make(result));
  return u32.read(heap, result);
}

/** A struct of one number is passed as that number. */
function numberOf(heap: Heap, point: RestorePoint): number {
  return u32.read(heap, put(heap, codecs.restorePoint, point));
}

/** A map with its units and their orders. */
export class World extends Queries {
  /** Has the same commands, but gives each as bytes and leaves the world as it is. */
  readonly encode = new Encoder(() => this.#open());
  #heap: Heap | null;
  readonly #world: number;
  readonly #columns = new ColumnReader();
  #pathfinder = 0;
  #relay: DebugRelay | null = null;

  private constructor(heap: Heap, make: (result: number) => number) {
    super();
    this.#heap = heap;
    this.#world = heap.scope(() => made(heap, make));
  }

  /** Makes a world at tick 0. */
  static async create(def: Given<WorldDef> = {}): Promise<World> {
    const heap = await createHeap();
    return new World(heap, (result) => heap.functions.throng_create_world(put(heap, codecs.worldDef, def), result));
  }

  static async fromSnapshot(snapshot: Uint8Array): Promise<World> {
    const heap = await createHeap();
    const { throng_create_world_from_snapshot: create } = heap.functions;
    return new World(heap, (result) => create(0, heap.copyIn(snapshot), snapshot.byteLength, result));
  }

  /** Lets go of the world's memory. Any later use of it throws. */
  close(): void {
    this.#refuseWhileDrawing();
    this.#heap = this.#relay = null;
  }

  /** Steps taken so far. */
  get tick(): number {
    return Number(this.getWorldInfo().tick);
  }

  /** Two builds give the same hashes if they agree on this. */
  get rulesVersion(): number {
    return this.#open().functions.throng_rules_version();
  }

  /** Advances the world by one tick. */
  step(): void {
    this.raw((heap, world) => check(heap, heap.functions.throng_step(world)));
  }

  /** Sends units to a point. */
  move(units: Many<UnitId>, to: Vec2, order: Given<OrderDef> = {}): Receipt {
    return this.order(units, { ...order, kind: OrderKind.Move, to });
  }

  /** As `move`, fighting every enemy that comes into sight. */
  attackMove(units: Many<UnitId>, to: Vec2, order: Given<OrderDef> = {}): Receipt {
    return this.order(units, { ...order, kind: OrderKind.AttackMove, to });
  }

  /** Carries out an encoded command. */
  apply(command: Uint8Array): Receipt {
    return this.#apply((heap) => unpackBytes(heap, command));
  }

  /** Reads and checks an encoded command, without carrying it out. */
  decode(command: Uint8Array): Command {
    return this.query((heap) => readCommand(heap, unpackBytes(heap, command)));
  }

  /** The events of the last step, after those of the commands that came before it. */
  getEvents(): Event[] {
    return this.query((heap, world) => {
      const { size, at } = layouts.throng_events;
      const view = heap.allocate(size);
      heap.functions.throng_get_events(view, world);
      return readMany(heap, codecs.event, u32.read(heap, view + at.items), i32.read(heap, view + at.count));
    });
  }

  /** Reads the named arrays for every unit that is on the map. */
  readUnits<Name extends Column>(...names: Name[]): Units<Name> {
    return this.query((heap, world) => this.#columns.read(heap, world, this.getWorldInfo().unitCount, names, true));
  }

  /** The same with no copy: the arrays are the world's own, and last only until it is next used. */
  viewUnits<Name extends Column>(...names: Name[]): Units<Name> {
    return this.query((heap, world) => this.#columns.read(heap, world, this.getWorldInfo().unitCount, names, false));
  }

  /** Draws overlays. The canvas may query the world, but not change it. */
  drawDebug(options: Given<DebugDraw>, canvas: DebugCanvas): void {
    this.raw((heap, world) => {
      this.#relay ??= new DebugRelay(heap);
      this.#relay.draw(world, options, canvas);
    });
  }

  /** The whole state, as bytes that are the same on every machine. */
  snapshot(): Uint8Array {
    return this.query((heap, world) => writtenBy(heap, heap.functions.throng_snapshot, world));
  }

  /** Replaces the state with a snapshot of any world. On an error the world is as it was. */
  restore(snapshot: Uint8Array): void {
    this.raw((heap, world) =>
      check(heap, heap.functions.throng_restore(world, heap.copyIn(snapshot), snapshot.byteLength)),
    );
  }

  /** Keeps the state in memory, cheaply enough for every tick. */
  keepRestorePoint(): RestorePoint {
    return this.raw((heap, world) => ({
      number: made(heap, (point) => heap.functions.throng_keep_restore_point(world, point)),
    }));
  }

  /** Returns to a point, which stays kept, and drops the later ones. On an error all is as it was. */
  rollBack(point: RestorePoint): void {
    this.raw((heap, world) => check(heap, heap.functions.throng_roll_back(world, numberOf(heap, point))));
  }

  /** Gives whether it was still kept. */
  dropRestorePoint(point: RestorePoint): boolean {
    return this.raw(
      (heap, world) => heap.functions.throng_drop_restore_point(world, numberOf(heap, point)) === Result.Ok,
    );
  }

  /** Lends the C API and the world's pointer. What `work` allocates is freed afterwards. */
  raw<T>(work: (heap: Heap, world: number) => T): T {
    this.#refuseWhileDrawing();
    return this.query(work);
  }

  protected override query<T>(work: (heap: Heap, world: number) => T): T {
    const heap = this.#open();
    return heap.scope(() => work(heap, this.#world));
  }

  protected override pathfinder(): number {
    const heap = this.#open();
    this.#pathfinder ||= made(heap, (result) => heap.functions.throng_create_pathfinder(this.#world, result));
    return this.#pathfinder;
  }

  protected override submit(kind: CommandKind, units: Many<UnitId> | null, value: unknown): Receipt {
    return this.#apply((heap) => packCommand(heap, kind, units, value));
  }

  #apply(pack: (heap: Heap) => number): Receipt {
    return this.raw((heap, world) => {
      const at = heap.allocate(codecs.receipt.size);
      const result = heap.functions.throng_apply(world, pack(heap), at);
      const receipt = codecs.receipt.read(heap, at);
      check(heap, result, receipt.problem);
      return receipt;
    });
  }

  #open(): Heap {
    if (!this.#heap) throw new Error("the world is closed");
    return this.#heap;
  }

  #refuseWhileDrawing(): void {
    if (this.#relay?.isDrawing) throw new Error("a world cannot be changed while it is being drawn");
  }
}
