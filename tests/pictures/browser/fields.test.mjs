// What is offered, and what becomes of what is typed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertDraws, box, command, entries, message, offered, open, slider } from "./support.mjs";

/** Replaces a box's text key by key. */
async function type(page, name, text) {
  await box(page, name).selectText();
  await page.keyboard.press("Backspace");
  await page.keyboard.type(text);
}

test("a decimal comma is read", async () => {
  const page = await open("function=rim");
  await type(page, "power", "0,7");
  assert.equal(await message(page, "power"), "");
  await assertDraws(page, "rim power=0.7");
  await page.keyboard.press("Tab");
  assert.equal(await box(page, "power").inputValue(), "0.7");
});

test("text that is no value gets a message, and changes nothing", async () => {
  const page = await open("function=rim_glow&rim_glow.power=2");
  const before = await command(page);
  for (const [name, text, cause] of [
    ["power", "", /Type a number\. It stays at 2\./],
    ["power", "7x", /“7x” is not a number/],
    ["power", "1,234", /1234 or 1\.234/],
    ["power", "1e39", /must be from/],
    ["color", "#12345", /#ff8000/],
  ]) {
    const shown = await box(page, name).inputValue();
    await type(page, name, text);
    assert.match(await message(page, name), cause);
    assert.equal(await command(page), before);
    await page.keyboard.press("Tab");
    assert.equal(await box(page, name).inputValue(), shown);
  }
  await assertDraws(page, "rim_glow power=2");
});

test("a colour may be typed as bytes, and a hex replaces all of a typed colour", async () => {
  for (const name of ["albedo", "light_color"]) {
    const page = await open("function=cel_surface");
    const enter = async (text) => {
      await type(page, name, text);
      await page.keyboard.press("Tab");
      return command(page);
    };
    const pink = await enter("#ff69b4");
    assert.equal(await enter("255, 105, 180"), pink);
    assert.match(await enter("8.0, 4, 0"), new RegExp(` ${name}=8,4,0 `));
    assert.equal(await enter("#ff69b4"), pink);
    await assertDraws(page, `cel_surface '${name}=#ff69b4'`);

    // A strength that was set by itself stays.
    await type(page, `${name} strength`, "2");
    assert.match(await enter("#ff0000"), new RegExp(` ${name}=2,0,0 `));
  }
});

test("a direction cannot be made zero, so the command runs", async () => {
  const page = await open("function=hemisphere_ambient&hemisphere_ambient.up=1,0,0");
  await type(page, "up x", "0");
  assert.match(await message(page, "up"), /cannot be zero/);
  await box(page, "up x").blur();
  await slider(page, "up x").fill("0");
  assert.equal(await slider(page, "up x").inputValue(), "1");
  await assertDraws(page);
});

test("a box takes a value beyond its slider, and one control can be reset", async () => {
  const page = await open("function=rim");
  await type(page, "power", "300");
  await assertDraws(page, "rim power=300");
  await page.getByRole("button", { name: "Reset power" }).click();
  await assertDraws(page, "rim");
});

test("only what a function reads is offered", async () => {
  const page = await open("function=cel_diffuse");
  assert.deepEqual(await offered(page), ["edge_diffuse", "azimuth", "elevation"]);
});

test("a falloff is chosen by name, and brings its own controls", async () => {
  const page = await open("function=point_light");
  const falloff = page.getByRole("combobox", { name: "falloff" });
  const own = async () => (await offered(page)).filter((name) => ["range", "decay", "polynomial"].includes(name));
  await falloff.selectOption({ label: "polynomial" });
  assert.deepEqual(await own(), ["polynomial"]);
  await falloff.selectOption({ label: "godot" });
  assert.deepEqual(await own(), ["range", "decay"]);
  assert.match(await command(page), /falloff=godot /);
  await assertDraws(page);
});

test("every control has a line that someone wrote for it", async () => {
  const unexplained = entries().flatMap(({ id, controls }) =>
    controls.filter(({ line }) => line === "" || line.startsWith("Taken ")).map(({ name }) => `${id}.${name}`));
  assert.deepEqual(unexplained, [], "these need a line in glossary.rs");
  const page = await open("function=rim");
  assert(await page.getByText("Larger is a thinner rim.").isVisible());
});
