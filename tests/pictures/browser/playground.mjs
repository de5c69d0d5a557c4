// Uses the playground as a person would, runs the command that it copies on the reference, and
// compares the two pictures. ../playground.rs starts it in a folder that has the pages.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

// The command's light has five decimals and the GPU rounds, so a sample on a hard edge may fall on
// its other side. This many of the 262,144 pixels may differ by more than one level.
const EDGE_PIXELS = 50;

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--enable-unsafe-swiftshader"] });
const context = await browser.newContext({ offline: true, permissions: ["clipboard-read", "clipboard-write"] });
const page = await context.newPage();
const errors = [];
page.on("pageerror", (error) => errors.push(error.message));
page.on("console", (message) => message.type() === "error" && errors.push(message.text()));

/**
 * How many pixels of the canvas are more than one level from a file's.
 * @param {string} path
 * @returns {Promise<number>}
 */
function differing(path) {
  return page.evaluate(async (base64) => {
    const file = new Image();
    file.src = `data:image/png;base64,${base64}`;
    await file.decode();
    const [drawn, wanted] = [document.querySelector("canvas"), file].map((picture) => {
      const copy = new OffscreenCanvas(512, 512).getContext("2d");
      copy.drawImage(picture, 0, 0);
      return copy.getImageData(0, 0, 512, 512).data;
    });
    let count = 0;
    for (let at = 0; at < drawn.length; at += 4) {
      count += [0, 1, 2].some((channel) => Math.abs(drawn[at + channel] - wanted[at + channel]) > 1);
    }
    return count;
  }, readFileSync(path, "base64"));
}

/**
 * Copies the command, runs it, and requires the same picture.
 * @returns {Promise<{command: string, count: number}>}
 */
async function compare() {
  assert.equal(await page.textContent("#problem"), "");
  await page.click("#copy");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  execFileSync("sh", ["-c", `rimlight() { "$0" "$@" --backend reference; }; ${command}`, process.argv[2]]);
  const count = await differing("preview.png");
  assert(count <= EDGE_PIXELS, `${count} pixels differ: ${command}`);
  return { command, count };
}

try {
  await page.goto(pathToFileURL("all.html").href);
  const names = await page.locator("option").allTextContents();
  let worst = { count: -1 };
  for (const name of names) {
    await page.selectOption("#function", name);
    const slider = page.locator("#controls [type=range]").last();
    const tunable = (await slider.count()) > 0;
    if (tunable) await slider.fill("0.63");
    const result = await compare();
    assert(result.command.startsWith(`rimlight preview ${name} `));
    assert.equal(/ \w+=/.test(result.command), tunable, result.command);
    if (result.count > worst.count) worst = result;
  }
  console.log(`${names.length} functions; the worst differs in ${worst.count} pixels: ${worst.command}`);

  await page.selectOption("#function", "shade_roystan");
  await compare();
  await page.click("canvas", { position: { x: 400, y: 330 } });
  assert((await differing("preview.png")) > 10_000, "the light should move");
  await page.getByRole("spinbutton", { name: "albedo.x" }).fill("0.9");
  await page.getByRole("spinbutton", { name: "glossiness" }).fill("");
  assert.match((await compare()).command, /shade_roystan albedo=0.9,0.3,0.8 --light=0\.\d+,-0\./);
  await page.click("#reset");
  assert.doesNotMatch(await page.inputValue("#command"), /albedo/);

  await page.goto(pathToFileURL("own.html").href);
  await page.fill("#azimuth", "90");
  await page.fill("#elevation", "0");
  assert((await differing("own.png")) <= EDGE_PIXELS, "a user's own function");
  assert.match(await page.textContent("#controls p"), /<b>brightest<\/b> & "softest"/);
  assert(await page.isHidden("#copy"), "the command line does not have a user's function");
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
}
