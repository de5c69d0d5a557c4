// A look is never lost, and the fields always agree with the picture.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertDraws, box, command, exported, go, open, pick } from "./support.mjs";

async function tuned() {
  const page = await open("function=shade_cel");
  for (const [name, text] of Object.entries({ smoothness: "0.3", light_color: "#ff8000", azimuth: "90", elevation: "0" })) {
    await box(page, name).fill(text);
  }
  return page;
}

async function assertTuned(page) {
  assert.equal(await box(page, "smoothness").inputValue(), "0.3");
  assert.equal(await box(page, "light_color").inputValue(), "#ff8000");
  assert.match(await command(page), /smoothness=0.3 /);
  await assertDraws(page);
}

test("a look outlives another function, a reload, another page and being sent", async () => {
  const page = await tuned();
  const before = await command(page);
  assert.match(before, /light_color="#ff8000".* --light=1,0,0 /);
  const returns = [
    () => pick(page, "rim").then(() => pick(page, "shade_cel")),
    () => page.reload(),
    () => page.goto(pathToFileURL("own.html").href).then(() => page.goBack()),
  ];
  for (const comeBack of returns) {
    await comeBack();
    await assertTuned(page);
    assert.equal(await command(page), before);
  }
  assert.equal(await exported(page, "Link"), page.url());
  const elsewhere = await open(new URL(page.url()).hash.slice(1));
  await assertTuned(elsewhere);
  assert.equal(await command(elsewhere), before);
});

test("text that was refused does not come back with the page", async () => {
  const page = await tuned();
  await box(page, "smoothness").blur();
  await box(page, "smoothness").fill("many");
  await page.goto(pathToFileURL("own.html").href);
  await page.goBack();
  await assertTuned(page);
});

test("the address ends at the last value of a long drag", async () => {
  const page = await open("function=rim");
  await page.evaluate(() => {
    const field = document.querySelector("#own [type=text]");
    for (let power = 1; power <= 300; power++) {
      field.value = String(power);
      field.dispatchEvent(new Event("input"));
    }
  });
  await page.waitForURL(/rim\.power=300$/);
});

test("the last write of a long drag does not replace an address that was opened meanwhile", async () => {
  const page = await open("function=rim");
  await page.evaluate(() => new Promise((done) => {
    let delayed;
    window.setTimeout = (callback) => void (delayed = callback);
    const field = document.querySelector("#own [type=text]");
    for (let power = 1; !delayed; power++) {
      field.value = String(power);
      field.dispatchEvent(new Event("input"));
    }
    // Waiting without yielding lets the pause between two writes pass.
    const due = performance.now() + 400;
    while (performance.now() < due);
    addEventListener("hashchange", () => done(), { once: true });
    location.hash = "function=shade_cel";
    // The timer comes due after the address has changed, and before the page hears of it.
    delayed();
  }));
  assert.equal(new URL(page.url()).hash, "#function=shade_cel");
  assert.equal(await page.textContent("#function"), "shade_cel");
});

test("Reset resets the values and the light, and Back undoes it", async () => {
  const page = await tuned();
  await page.click("#reset");
  await assertDraws(page, "shade_cel");
  assert.equal(new URL(page.url()).hash, "#function=shade_cel");
  await page.goBack();
  await page.waitForFunction(() => document.querySelector("#notice").textContent === "");
  await assertTuned(page);
});

test("a damaged address keeps what it can, and names the rest as text", async () => {
  const page = await open("function=rim&rim.power=2&rim.lift=much&<b>old</b>=1&second=attenuation_urp");
  assert.equal(await box(page, "power").inputValue(), "2");
  assert.match(await page.textContent("#notice"), /rim\.lift=much.*<b>old<\/b>=1.*no axis in common/);
  await assertDraws(page, "rim power=2");
  await go(page, "function=gone");
  assert.match(await page.textContent("#notice"), /function=gone\. This page has no such function/);
});

test("a link from release 0.1.1, with every control changed, opens whole", async () => {
  const link = readFileSync(new URL("../../compatibility/0.1.1/link.txt", import.meta.url), "utf8").trim();
  const page = await open(link);
  assert.equal(await page.textContent("#notice"), "");
  const pairs = (hash) => Object.fromEntries(new URLSearchParams(hash));
  assert.deepEqual(pairs(new URL(await exported(page, "Link")).hash.slice(1)), pairs(link));
});
