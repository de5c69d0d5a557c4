// Opens the playground as a person would. ../playground.rs starts the tests in a folder that has
// the pages, and names the command line in RIMLIGHT.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

/** The side of the pictures that are compared. Software draws them, so small ones are quicker. */
export const SIZE = 128;

// The GPU rounds in its own way, so a sample on a hard edge may fall on its other side. This many
// pixels may differ by more than one level.
const EDGE_PIXELS = 4;

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--enable-unsafe-swiftshader"] });
const errors = [];
after(() => browser.close());
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(errors.splice(0), []);
});

/** What a page knows of its functions. */
export const entries = (file = "all.html") =>
  JSON.parse(/<script id="data"[^>]*>(.*?)<\/script>/s.exec(readFileSync(file, "utf8"))[1]).functions;

/** A page in a browser of its own, with no network. `prepare` runs before the page's script. */
export async function open(hash = "", { file = "all.html", prepare, ...device } = {}) {
  const context = await browser.newContext({ offline: true, ...device });
  const page = await context.newPage();
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.addInitScript((size) => {
    // The document is parsed, and its script has yet to run.
    const shrink = () => Object.assign(document.querySelector("canvas") ?? {}, { width: size, height: size });
    document.addEventListener("readystatechange", shrink, { once: true });
  }, SIZE);
  if (prepare) await page.addInitScript(prepare);
  await page.goto(`${pathToFileURL(file)}#${hash}`);
  await drawn(page);
  return page;
}

export const drawn = (page) => page.waitForFunction(() => document.querySelector("#stage").ariaBusy === "false");

/** Goes to another address of the same page. */
export async function go(page, hash) {
  await page.evaluate(
    (hash) => new Promise((done) => {
      addEventListener("hashchange", () => done(), { once: true });
      location.hash = hash;
    }),
    hash,
  );
  await drawn(page);
}

/** Picks a function from the list. */
export async function pick(page, name) {
  await page.click("#function");
  await page.click(`#found [value=${name}]`);
  await drawn(page);
}

export const box = (page, name) => page.getByRole("textbox", { name, exact: true });
export const slider = (page, name) => page.getByRole("slider", { name, exact: true });
export const message = (page, name) => page.getByRole("group", { name, exact: true }).locator(".message").textContent();
export const offered = (page) => page.locator("main .control:visible .name").allTextContents();

/** The look in one of the formats. */
export function exported(page, format) {
  return page.evaluate((format) => {
    const list = document.querySelector("#format");
    list.value = format;
    if (list.value !== format) throw new Error(`${format} is not offered`);
    list.dispatchEvent(new Event("input"));
    return document.querySelector("#text").textContent;
  }, format);
}

export const command = (page) => exported(page, "Command for the picture");

/** What a command line prints, with more words at its end. */
export const run = (line, more = "") =>
  execFileSync("sh", ["-c", `rimlight() { "$RIMLIGHT" "$@"; }; ${line} ${more}`], { encoding: "utf8", stdio: "pipe" });

/** How many pixels of the canvas are more than one level from a file's. */
export async function differing(page, path = "preview.png") {
  await drawn(page);
  return page.evaluate(async (base64) => {
    const [canvas, file] = [document.querySelector("canvas"), new Image()];
    file.src = `data:image/png;base64,${base64}`;
    await file.decode();
    const [shown, wanted] = [canvas, file].map((picture) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(picture, 0, 0);
      return copy.getImageData(0, 0, canvas.width, canvas.height).data;
    });
    let count = 0;
    for (let at = 0; at < shown.length; at += 4) {
      count += [0, 1, 2].some((channel) => Math.abs(shown[at + channel] - wanted[at + channel]) > 1);
    }
    return count;
  }, readFileSync(path, "base64"));
}

/** Requires the picture in a file. Returns the number of pixels that differ. */
export async function assertShows(page, path, what = path) {
  const count = await differing(page, path);
  assert.equal(await page.textContent("#problem"), "");
  assert(count <= EDGE_PIXELS, `${count} pixels differ: ${what}`);
  return count;
}

/** Requires the picture that the reference draws for a command: the page's own, unless one is given. */
export async function assertDraws(page, words) {
  const line = words ? `rimlight preview ${words} --output preview.png` : await command(page);
  run(line, `--backend reference --size ${SIZE}`);
  return assertShows(page, "preview.png", line);
}

/** The labels of the curve's ticks, and each line's points in the units of linear axes. */
export async function chart(page) {
  await drawn(page);
  return page.evaluate(() => {
    const ticks = (axis) =>
      [...document.querySelectorAll(`svg text.${axis}`)].map((tick) => [
        Number(tick.getAttribute(axis)),
        parseFloat(tick.textContent.replace("−", "-")),
      ]);
    const [x, y] = ["x", "y"].map(ticks);
    const value = ([[a, first], ...rest], at) => first + ((at - a) / (rest.at(-1)[0] - a)) * (rest.at(-1)[1] - first);
    const points = (path) =>
      path.getAttribute("d").split(/[ML]/).slice(1).map((pair) => pair.split(",").map(Number)).map(([a, b]) => [value(x, a), value(y, b)]);
    return { x: x.map((tick) => tick[1]), y: y.map((tick) => tick[1]), lines: [...document.querySelectorAll("svg path")].map(points) };
  });
}
