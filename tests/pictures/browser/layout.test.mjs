// Small screens, touch and the keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, box, command, drawn, open, slider } from "./support.mjs";

const DEVICES = {
  "a phone": PHONE,
  "a phone on its side": { ...PHONE, viewport: { width: 750, height: 340 } },
  "a tablet": { viewport: { width: 1024, height: 768 } },
};

for (const [name, device] of Object.entries(DEVICES)) {
  test(`on ${name}, each input has room, with the picture and the curve in view`, async () => {
    const page = await open("function=cel_surface", device);
    const faults = await page.evaluate(() => {
      const isSeen = (element, least) => {
        const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
        const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        const isOnTop = element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
        return isInside && isOnTop && width >= least && height >= 30;
      };
      const stage = [...document.querySelectorAll("canvas, #curve > svg")];
      const inputs = [...document.querySelectorAll(".control input, header button, #copy")].filter((own) => own.checkVisibility());
      const unseen = inputs.filter((input) => {
        input.scrollIntoView({ block: "center" });
        return !isSeen(input, input.type === "range" ? 100 : 30) || !stage.every((own) => isSeen(own, 150));
      });
      return { count: inputs.length, unseen: unseen.map((own) => own.outerHTML), width: innerWidth };
    });
    assert(faults.count > 30);
    assert.deepEqual([faults.unseen, faults.width], [[], device.viewport.width]);
  });
}

test("a finger moves a slider and the light", async () => {
  const page = await open("function=shade_roystan", PHONE);
  const session = await page.context().newCDPSession(page);
  const swipe = async (target, from, to) => {
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    const touch = (type, ...shares) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: shares.map(([a, b]) => ({ x: x + a * width, y: y + b * height })) });
    await touch("touchStart", from);
    for (const point of [from.map((own, at) => (own + to[at]) / 2), to]) await touch("touchMove", point);
    await touch("touchEnd");
    await drawn(page);
  };
  await swipe(page.locator("canvas"), [0.5, 0.1], [0.5, 0.9]);
  assert(Number(await box(page, "elevation").inputValue()) < -60);
  await swipe(slider(page, "azimuth"), [0.4, 0.5], [1, 0.5]);
  assert.equal(await box(page, "azimuth").inputValue(), "180");
});

test("a scroll that starts on a slider leaves its value, and a tap sets it", async () => {
  const page = await open("function=cel_surface", PHONE);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const scrolled = () => page.locator("main").evaluate((main) => main.scrollTop);
  const before = await command(page);
  for (const name of ["smoothness", "azimuth", "light_color strength"]) {
    const target = slider(page, name);
    await target.evaluate((own) => own.scrollIntoView({ block: "center" }));
    const [{ x, y, width, height }, position, top] = [await target.boundingBox(), await target.inputValue(), await scrolled()];
    const start = { x: x + 0.9 * width, y: y + height / 2 };
    await touch("touchStart", start);
    for (let step = 1; step <= 6; step++) await touch("touchMove", { x: start.x - 2 * step, y: start.y + 12 * step });
    // A finger that rests before it lifts starts no fling.
    await page.waitForTimeout(200);
    await touch("touchEnd");
    assert((await scrolled()) < top, name);
    assert.deepEqual([await target.inputValue(), await command(page)], [position, before], name);
  }
  const { width, height } = await slider(page, "azimuth").boundingBox();
  await slider(page, "azimuth").tap({ position: { x: width - 1, y: height / 2 } });
  assert.equal(await box(page, "azimuth").inputValue(), "180");
});

test("the arrow keys take steps that fit", async () => {
  const page = await open("function=bands&bands.count=4&bands.softness=0.5");
  await slider(page, "count").press("ArrowRight");
  await slider(page, "softness").press("ArrowLeft");
  assert.match(await command(page), / count=5 softness=0\.49 /);
  await box(page, "softness").press("Shift+ArrowUp");
  assert.equal(await box(page, "softness").inputValue(), "0.59");
});

test("functions come in families, and a search finds them from the keyboard", async () => {
  const page = await open();
  await page.keyboard.press("/");
  assert.match((await page.locator("#found h2").allTextContents()).join("\n"), /^surface .*^hair .*^model /ms);
  await page.keyboard.type("godot spot");
  const found = await page.locator("#found .name").allTextContents();
  assert.deepEqual(found.slice(0, 2), ["spot_godot", "spot_godot3"]);
  assert(!found.includes("rim"));
  await page.keyboard.press("Enter");
  assert.equal(await page.textContent("#function"), "spot_godot");

  await page.keyboard.press("/");
  await page.keyboard.type("<i>zebra");
  assert.equal(await page.textContent("#found"), "Nothing has “<i>zebra”.");
});
