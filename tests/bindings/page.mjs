// Plays the page in headless Chromium, with the mouse and the keys, and judges it by its pixels and its text.
//
//     node page.mjs CHROMIUM URL SCREENSHOT_FOLDER
import assert from "node:assert/strict";
import { chromium } from "playwright-core";

const [executablePath, url, folder] = process.argv.slice(2);
const MAP = { width: 384, height: 200 };
const [SELECTED, ROOF] = [
  [0x3c, 0xff, 0xa0],
  [0x96, 0x80, 0x62],
];
const PATIENCE = 120_000; // milliseconds, after which something has hung

const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
const page = await browser.newPage({ viewport: { width: 1280, height: 780 } });
const faults = [];
page.setDefaultTimeout(PATIENCE);
page.on("pageerror", (error) => faults.push(error.message));
page.on("console", (message) => message.type() === "error" && faults.push(message.text()));

const shown = async (id) => Number((await page.textContent(`#${id}`)).replaceAll(",", ""));
const click = (name) => page.getByRole("button", { name }).click();
const notice = (text) => page.getByRole("status").filter({ hasText: text }).waitFor();

async function until(what, holds) {
  for (const began = Date.now(); !(await holds()); await page.waitForTimeout(100))
    assert.ok(Date.now() - began < PATIENCE && faults.length === 0, `${what}: ${faults}`);
}

/** Where a point of the map is on the page, while all of the map is in view. */
async function onPage(x, y) {
  const box = await page.locator("#field").boundingBox();
  const zoom = Math.min(box.width / MAP.width, box.height / MAP.height);
  return [box.x + box.width / 2 + (x - MAP.width / 2) * zoom, box.y + box.height / 2 + (y - MAP.height / 2) * zoom];
}

async function drag(from, to) {
  await page.mouse.move(...(await onPage(...from)));
  await page.mouse.down();
  await page.mouse.move(...(await onPage(...to)), { steps: 3 });
  await page.mouse.up();
}

/** How many pixels of a screenshot have a colour, and where their middle is. */
async function pixelsOf(colour) {
  const count = async ([png, wanted]) => {
    const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
    const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    context.drawImage(picture, 0, 0);
    const { data, width } = context.getImageData(0, 0, picture.width, picture.height);
    const sum = { count: 0, x: 0, y: 0 };
    for (let i = 0; i < data.length / 4; i++)
      if (wanted.every((part, channel) => Math.abs(data[4 * i + channel] - part) < 4)) {
        sum.count++;
        sum.x += i % width;
        sum.y += Math.floor(i / width);
      }
    return { count: sum.count, x: sum.x / sum.count, y: sum.y / sum.count };
  };
  return page.evaluate(count, [(await page.screenshot()).toString("base64"), colour]);
}

function overlayPixels() {
  return page.locator("#marks").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).filter(Boolean).length;
  });
}

async function playTicks(ticks) {
  const last = (await shown("tick")) + ticks;
  await page.keyboard.press("p");
  await until("the battle goes on", async () => (await shown("tick")) >= last);
  await page.keyboard.press("p");
}

async function selectAndMove() {
  await drag([50, 3], [83, 42]);
  await until("a box selects", async () => (await shown("selected")) > 100);
  await until("the selected are marked", async () => (await pixelsOf(SELECTED)).count > 100);
  const before = await pixelsOf(SELECTED);
  await page.mouse.click(...(await onPage(20, 100)), { button: "right" });
  await notice(`${await shown("selected")} march`);
  await playTicks(30);
  const after = await pixelsOf(SELECTED);
  assert.ok(after.x < before.x - 5 && after.y > before.y + 5, `they turned back: ${JSON.stringify([before, after])}`);
}

async function buildAndPullDown() {
  await click("Build");
  await drag([150.5, 20.5], [153.5, 39.5]);
  await notice("Built 4 × 20");
  await until("the wall is drawn", async () => (await pixelsOf(ROOF)).count > 400);
  const wall = await pixelsOf(ROOF);
  const [x, y] = await onPage(152, 30);
  assert.ok(Math.hypot(wall.x - x, wall.y - y) < 3, "the wall is where it was dragged");
  await page.mouse.click(x, y);
  await notice("Pulled down");
  await until("the wall is gone", async () => (await pixelsOf(ROOF)).count < 40);
  await drag([176.5, 92.5], [179.5, 107.5]);
}

async function attack() {
  await page.keyboard.press("s");
  await drag([145, 80], [185, 120]);
  await click("Attack");
  await page.mouse.click(...(await onPage(260, 100)));
  await notice(/\d attack/);
  await page.keyboard.press("p");
  await until("units fall", async () => (await shown("fallen")) > 30);
  await page.keyboard.press("p");
  await page.screenshot({ path: `${folder}/battle.png` });
}

async function switchOverlays() {
  await page.mouse.move(...(await onPage(192, 100)));
  await page.mouse.wheel(0, -650);
  for (const name of ["Mesh", "Flow", "Front", "Density"]) {
    const button = page.getByRole("button", { name, exact: true });
    await button.click();
    await until(`${name} is drawn`, async () => (await overlayPixels()) > 500);
    await page.screenshot({ path: `${folder}/${name.toLowerCase()}.png` });
    await button.click();
    await until(`${name} is gone`, async () => (await overlayPixels()) === 0);
  }
}

try {
  // Pausing before the worker has loaded gives the same start on a fast machine and a slow one.
  await page.route("**/worker.js", (route) => click("Pause").then(() => route.continue()));
  await page.goto(url);
  await notice("You command");
  assert.deepEqual([await shown("yours"), await shown("theirs")], [10_000, 10_000]);
  await page.screenshot({ path: `${folder}/start.png` });
  for (const play of [selectAndMove, buildAndPullDown, attack, switchOverlays]) await play();
  assert.deepEqual(faults, []);
} finally {
  await page.screenshot({ path: `${folder}/last.png` });
  await browser.close();
}
