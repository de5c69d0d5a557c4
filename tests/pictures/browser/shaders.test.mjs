// Users' own shaders on the page.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { box, command, differing, drawn, exported, offered, open, run, slider, SIZE } from "./support.mjs";

/** Writes a shader file's page, and opens it. */
function openShader(words, hash = "") {
  run(`rimlight playground ${words} --output shader.html`);
  return open(hash, { file: "shader.html" });
}

/** Requires the picture of a command, but for a few pixels on hard edges. */
async function assertShowsCommand(page, line, size = `--size ${SIZE}`) {
  run(line, size);
  const count = await differing(page);
  assert.equal(await page.textContent("#problem"), "");
  assert(count <= 12, `${count} pixels differ: ${line}`);
}

/** Puts each of the page's declarations in place of the line that has its name. */
async function pasteBack(page, file, copy) {
  let text = readFileSync(file, "utf8");
  const lines = (await exported(page, "The shader's declarations")).split("\n");
  for (const line of lines.filter((own) => !own.startsWith("//"))) {
    const start = line.slice(0, line.lastIndexOf(" = "));
    assert(text.includes(start), line);
    text = text.replace(new RegExp(`${start.replace(/[[\]().]/g, "\\$&")} = .*`), line);
  }
  writeFileSync(copy, text);
  return text;
}

test("an integer has steps, a bool a switch and a colour of four a picker, and Godot's values paste back", async () => {
  const page = await openShader("toon.gdshader");
  assert.deepEqual((await offered(page)).toSorted(), ["albedo", "ambient", "azimuth", "cuts", "elevation", "gloss", "glow", "light_color", "shines"]);
  assert.equal(await page.getByLabel("albedo picker").inputValue(), "#cc734d");
  assert.equal(await slider(page, "cuts").getAttribute("step"), "1");
  await assertShowsCommand(page, "rimlight preview toon.gdshader --output preview.png");

  await page.getByLabel("albedo picker").fill("#3380ff");
  await box(page, "albedo alpha").fill("0.5");
  await slider(page, "cuts").fill("5");
  await page.getByRole("switch", { name: "shines" }).uncheck();
  assert((await differing(page)) > 5000);
  const text = await pasteBack(page, "toon.gdshader", "tuned.gdshader");
  assert.match(text, /^uniform vec4 albedo : source_color = vec4\(0\.2, 0\.501961, 1\.0, 0\.5\);$/m);
  assert.match(text, /^uniform int cuts : hint_range\(1, 8\) = 5;\nuniform bool shines = false;$/m);
  await assertShowsCommand(page, "rimlight preview tuned.gdshader --output preview.png");
  await assertShowsCommand(page, await command(page));
  assert.match(await exported(page, "GLSL"), /^int cuts = 5;\nbool shines = false;$/m);
  assert.doesNotMatch((await exported(page, "GLSL")).split("// The values")[1], /LIGHT|ambient/);

  await page.reload();
  await assertShowsCommand(page, "rimlight preview tuned.gdshader --output preview.png");
});

test("Unity's properties paste back", async () => {
  const page = await openShader("Rim.shader _MainTex=quarters.png");
  await page.waitForFunction(() => document.querySelector("#problem").textContent === "");
  await page.getByLabel("_Color picker", { exact: true }).fill("#ff8000");
  await box(page, "_Glow").fill("0, 2, 0.5");
  await box(page, "_Power").fill("3.5");
  await page.getByRole("switch", { name: "_IsLit" }).uncheck();
  const text = await pasteBack(page, "Rim.shader", "Tuned.shader");
  assert.match(await exported(page, "The shader's declarations"), /^\/\/ The program sets _MainTex_ST to 1\.0, 1\.0, 0\.0, 0\.0\.$/m);
  assert.match(text, /_Color \("Colour", Color\) = \(1, 0\.501961, 0, 1\)\n.*\[HDR\] _Glow \("Glow", Color\) = \(0, 2, 0\.5, 1\)/);
  await assertShowsCommand(page, "rimlight preview Tuned.shader _MainTex=quarters.png --output preview.png");
  await assertShowsCommand(page, await command(page));
});

test("a flat shader has its own size, and its colours are not decoded", async () => {
  const page = await openShader("card.gdshader");
  assert.equal(await page.getByLabel("tint picker").inputValue(), "#ff8040");
  await page.getByLabel("tint picker").fill("#3366ff");
  assert.match(await pasteBack(page, "card.gdshader", "tuned.gdshader"), /vec4\(0\.2, 0\.4, 1\.0, 1\.0\)/);
  await assertShowsCommand(page, "rimlight preview tuned.gdshader --output preview.png", "");
  await assertShowsCommand(page, await command(page), "");
});

test("a link that sets a built-in or a sample opens whole", async () => {
  const page = await openShader("toon.gdshader dented.gdshader", "function=light&light.ATTENUATION=0.25&light.LIGHT_COLOR=ff8000*2&fragment-2.paint=1,0,0,1");
  assert.equal(await page.textContent("#notice"), "");
  assert((await offered(page)).includes("ATTENUATION"));
  await assertShowsCommand(page, "rimlight preview toon.gdshader:light ATTENUATION=0.25 LIGHT_COLOR=2,0.431721,0 --output preview.png");
  await page.getByRole("button", { name: "Reset ATTENUATION" }).click();
  assert(!(await offered(page)).includes("ATTENUATION"));
  await assertShowsCommand(page, await command(page));
});

test("a NaN gets a message and marks, and one press loads the audit's witness", async () => {
  const page = await openShader("lighting.wesl", "function=microfacets");
  const marks = async () => [await page.locator("#marks i").count(), await page.locator("svg .mark").count()];
  assert.deepEqual([await marks(), await page.textContent("#trouble")], [[0, 0], ""]);
  assert.match(await page.textContent("#finding"), /a division by 0, at lighting\.wesl:15, with n_dot_h = 1; alpha = 0/);
  await page.getByRole("button", { name: "Load its values" }).click();
  await drawn(page);
  assert.equal(await box(page, "alpha").inputValue(), "0");
  assert.deepEqual(await marks(), [1, 1]);
  assert.match(await page.textContent("#trouble"), /NaN .* on the picture and the curve/);
});

test("both sides of a shader that culls nothing are drawn, and a moved shape is said to be at rest", async () => {
  const page = await openShader("bubble.gdshader");
  await assertShowsCommand(page, "rimlight preview bubble.gdshader --output preview.png");
  assert.doesNotMatch(await page.textContent("#about"), /at rest/);
  assert.match(await (await openShader("waves.gdshader")).textContent("#about"), /with its vertices at rest/);
});
