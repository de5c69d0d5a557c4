// Reading a curve.
import assert from "node:assert/strict";
import { test } from "node:test";
import { box, chart, drawn, open, pick } from "./support.mjs";

test("a falloff's axis follows its range, whose end is marked", async () => {
  const page = await open("function=attenuation_urp");
  for (const range of [0.5, 3, 50]) {
    await box(page, "range").fill(String(range));
    const end = (await chart(page)).lines[0].at(-1)[0];
    assert(Math.abs(end / range - 1.1) < 0.01, `${end}`);
    assert.equal(await page.textContent("svg text.reach"), `range ${range}`);
  }
});

test("on a log axis a falloff is seen nearly to the end of its range", async () => {
  const page = await open("function=attenuation_urp&scale=log&attenuation_urp.range=50");
  const { y, lines } = await chart(page);
  // `chart` takes the axis for a linear one, which leaves its bottom where it is.
  const last = lines[0].findLast((point) => point[1] >= y[0]);
  assert(last[0] > 45 && last[0] < 50, `${last}`);
});

test("a pointer reads values off the curve", async () => {
  const page = await open("function=rim&rim.power=1");
  const tick = await page.locator("svg text.x", { hasText: /^60°$/ }).boundingBox();
  await page.mouse.move(tick.x + tick.width / 2, tick.y - 60);
  const [angle, value] = (await page.locator("#pointer text").allTextContents()).map(parseFloat);
  assert(Math.abs(angle - 60) <= 0.5 && Math.abs(value - (1 - Math.cos((angle * Math.PI) / 180))) < 1e-3, `${angle} ${value}`);
  await page.mouse.move(0, 0);
  assert.equal(await page.locator("#pointer text").count(), 0);
});

test("the second function and the format are remembered, and are legible at 320 pixels", async () => {
  const page = await open("function=attenuation_urp", { viewport: { width: 320, height: 568 } });
  await page.selectOption("#second", "attenuation_threejs_legacy");
  await page.selectOption("#format", "Command for the picture");
  for (const list of ["#second", "#format"]) assert((await page.locator(list).boundingBox()).width >= 240, list);
  await page.selectOption("#format", "WGSL");
  await pick(page, "rim");
  assert.equal(await page.inputValue("#second"), "");
  await pick(page, "attenuation_gltf");
  await page.reload();
  await drawn(page);
  assert.deepEqual([await page.inputValue("#second"), await page.inputValue("#format")], ["attenuation_threejs_legacy", "WGSL"]);
});
