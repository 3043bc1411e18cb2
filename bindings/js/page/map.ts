// The battlefield: a river with fords, and crags and marsh on either side of it.

export const WIDTH = 384;
export const HEIGHT = 200;

export enum Land {
  Grass,
  Marsh,
  Ford,
  River,
  Crag,
}

const RIVER_HALF_WIDTH = 4;
/** The row of each, and half its width. */
const FORDS = [
  [28, 14],
  [100, 26],
  [172, 14],
];
/** The middle and the radius of each. Every one has a twin, turned half round the middle of the map. */
const CRAGS = [
  [166, 58, 6],
  [170, 141, 5],
  [112, 119, 4],
  [30, 42, 6],
  [14, 156, 5],
];
const MARSHES = [
  [174, 68, 11],
  [140, 186, 12],
  [34, 112, 16],
];

function isWithin(patches: number[][], x: number, y: number): boolean {
  const inside = (dx: number, dy: number, radius: number) => {
    const angle = Math.atan2(dy, dx);
    return Math.hypot(dx, dy) < radius * (1 + 0.16 * Math.sin(3 * angle + radius) + 0.1 * Math.sin(5 * angle));
  };
  return patches.some(
    ([px, py, radius]) => inside(x - px, y - py, radius) || inside(WIDTH - x - px, HEIGHT - y - py, radius),
  );
}

export function landAt(column: number, row: number): Land {
  const [x, y] = [column + 0.5, row + 0.5];
  const riverX = WIDTH / 2 + 9 * Math.sin((y - HEIGHT / 2) / 21);
  if (Math.abs(x - riverX) < RIVER_HALF_WIDTH)
    return FORDS.some(([middle, half]) => Math.abs(y - middle) < half) ? Land.Ford : Land.River;
  if (isWithin(CRAGS, x, y)) return Land.Crag;
  return isWithin(MARSHES, x, y) ? Land.Marsh : Land.Grass;
}
