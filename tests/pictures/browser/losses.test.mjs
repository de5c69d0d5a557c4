// What the page says when the browser withholds something.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertDraws, box, command, open } from "./support.mjs";

test("Copy copies", async () => {
  const page = await open("function=rim", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.click("#copy");
  await page.getByText("Copied.").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await command(page));
});

test("without a clipboard it says so, and selects the text", async () => {
  const page = await open("function=rim", { prepare: () => delete Navigator.prototype.clipboard });
  await page.click("#copy");
  await page.getByText("keeps this page from the clipboard").waitFor();
  assert.equal(await page.evaluate(() => String(getSelection())), await command(page));
});

test("a lost context is reported, and the picture returns with what was tuned meanwhile", async () => {
  const page = await open("function=rim");
  const loser = await page.evaluateHandle(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"));
  await loser.evaluate((own) => own.loseContext());
  await page.getByText("WebGL context was lost").waitFor();
  await box(page, "power").fill("1");
  await loser.evaluate((own) => own.restoreContext());
  await page.locator("#problem").waitFor({ state: "hidden" });
  await assertDraws(page, "rim power=1");
});

test("without WebGL 2 it says so, and still writes the command", async () => {
  const page = await open("function=rim&rim.power=1", { prepare: () => (HTMLCanvasElement.prototype.getContext = () => null) });
  assert.match(await page.textContent("#problem"), /needs WebGL 2/);
  assert.match(await command(page), /rim power=1 /);
});
