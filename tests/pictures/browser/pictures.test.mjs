// The page draws what its commands draw.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertDraws, assertShows, box, chart, command, differing, entries, exported, go, open, run } from "./support.mjs";

/** Requires each line of the chart to be a column of the CSV of the page's `plot` command. */
async function assertPlots(page, id) {
  const { y, lines } = await chart(page);
  const line = (await exported(page, "Command for the curve")).replace("--output curve.svg", "--output -");
  const rows = run(line, `--samples ${lines[0].length} --backend reference`).trim().split("\n").slice(1);
  let table = rows.map((row) => row.split(",").slice(1).map(Number));
  // Of a lamp, the chart has the colour times the attenuation.
  if (/^(point|spot)_light$/.test(id)) table = table.map((row) => row.slice(3, 6).map((channel) => channel * row[6]));
  const [low, high] = [y[0], y.at(-1)];
  const clipped = (value) => Math.min(Math.max(value, low), high);
  lines.forEach((points, column) => {
    const apart = points.filter(([, value], at) => !(Math.abs(clipped(value) - clipped(table[at][column])) < 0.002 * (high - low)));
    // A point may lie on a jump.
    assert(apart.length <= 2, `${apart.length} points differ, from ${apart[0]}: ${line}`);
  });
}

test("every function's picture and curve are the reference's, after a slider is moved", async (t) => {
  const page = await open();
  let worst = 0;
  for (const { id, controls } of entries()) {
    await go(page, `function=${id}&azimuth=-40`);
    const hasMoved = await page.evaluate(() => {
      const slider = [...document.querySelectorAll("#own [type=range]")].findLast((own) => own.checkVisibility());
      const before = slider?.value;
      slider?.stepDown(3);
      if (slider?.value === before) slider?.stepUp(3);
      return slider?.dispatchEvent(new Event("input")) ?? false;
    });
    const line = await command(page);
    assert(line.startsWith(`rimlight preview ${id} `), line);
    assert.equal(/ \w+=/.test(line), hasMoved, line);
    assert(hasMoved || controls.every((control) => control.kind === "color" || control.isLighting), id);
    worst = Math.max(worst, await assertDraws(page));
    await assertPlots(page, id);
  }
  t.diagnostic(`${entries().length} functions; the worst differs in ${worst} pixels`);
});

test("a second falloff is drawn over the first, with axes and its own values", async () => {
  const page = await open("function=attenuation_urp");
  await page.selectOption("#second", "attenuation_godot");
  await page.locator("#other").getByRole("textbox", { name: "decay" }).fill("2");
  await page.locator("#other").getByRole("textbox", { name: "intensity" }).fill("3");
  await page.locator("#own").getByRole("textbox", { name: "range" }).fill("20");
  const { x, lines } = await chart(page);
  assert(x[0] === 0 && x.at(-1) >= 20, `${x}`);
  assert.deepEqual(await page.locator("#legend span").allTextContents(), ["attenuation_urp", "attenuation_godot"]);
  assert.match(await page.textContent("svg"), /distance/);
  const fade = (distance, range) => (1 - (distance / range) ** 4) ** 2 / distance ** 2;
  const [[distance, urp], [, godot]] = lines.map((points) => points[40]);
  assert(Math.abs(urp - fade(distance, 20)) < 0.005, `${urp} at ${distance}`);
  assert(Math.abs(godot - 3 * fade(distance, 10)) < 0.005, `${godot} at ${distance}`);
  await assertPlots(page);

  await page.check("#log");
  const { y } = await chart(page);
  assert(y.includes(0.01) && y.includes(1), `${y}`);
  run(await exported(page, "Command for the curve"));
  assert.match(readFileSync("curve.svg", "utf8"), /attenuation_godot/);
});

test("MToon takes a pink shade and a blue rim, from a picker and from hex", async () => {
  const page = await open();
  await page.getByLabel("shade_color picker").fill("#ff80c0");
  await box(page, "rim_color").fill("#00f");
  await box(page, "lit_color").fill("ffffff");
  await box(page, "ambient").fill("0.05, 0.05, 0.05");
  assert.equal(await box(page, "shade_color").inputValue(), "#ff80c0");
  assert.equal(await page.getByLabel("rim_color picker").inputValue(), "#0000ff");
  await assertDraws(page, 'mtoon_surface "shade_color=#ff80c0" rim_color=0,0,1 power=3 ambient=0.05,0.05,0.05');
  await assertDraws(page);
});

test("a drag moves the light", async () => {
  const page = await open("function=shade_roystan");
  await assertDraws(page, "shade_roystan");
  const { width } = await page.locator("canvas").boundingBox();
  await page.click("canvas", { position: { x: 0.8 * width, y: 0.65 * width } });
  assert((await differing(page)) > 1000);
  assert.match(await command(page), /--light=0\.\d+,-0\./);
  await assertDraws(page);
});

test("a function of the user's is drawn, and its words stay text", async () => {
  const page = await open("azimuth=90&elevation=0", { file: "own.html" });
  await assertShows(page, "own.png");
  assert.match(await page.textContent("#about"), /<b>brightest<\/b> & "softest" at the edge. <\/script>/);
  assert.doesNotMatch(await page.textContent("#format"), /Command/);
});

test("the command for a function in a file names the file", async () => {
  const page = await open("", { file: "file.html" });
  await box(page, "power").fill("2");
  assert.match(await command(page), /'my look\.wgsl:glow' power=2 /);
  await assertDraws(page);
});
