// Drives the Chromium on the PATH. Its pages come from the repository's files, not from a server.
//
//   chromium.cjs webgpu|webgl|webgl2 FOLDER    runs shaders, as process.rs describes
//   chromium.cjs screenshot (PAGE PNG)...      saves what each page draws on its canvas
const { execSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");
const { chromium } = require("playwright-core");

const root = path.join(__dirname, "../../..");
const modules = path.dirname(path.dirname(require.resolve("playwright-core")));

/** @param {import("playwright-core").Route} route */
function serve(route) {
  const { pathname } = new URL(route.request().url());
  const inModules = pathname.split("/node_modules/")[1];
  if (pathname === "/") return route.fulfill({ contentType: "text/html", body: "" });
  return route.fulfill({ path: inModules ? path.join(modules, inModules) : root + pathname });
}

/** @param {import("playwright-core").Page} page @param {string} api @param {string} folder */
async function evaluate(page, api, folder) {
  await page.goto("http://localhost/");
  await page.addScriptTag({ path: path.join(__dirname, "evaluate.js") });
  console.log(await page.evaluate((api) => start(api), api));
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [inputs, outputs, count] = line.split(" ").map(Number);
    const shader = fs.readFileSync(path.join(folder, "shader"), "utf8");
    const rows = fs.readFileSync(path.join(folder, "rows"), "base64");
    const job = { shader, rows, inputs, outputs, count };
    const results = await page.evaluate((job) => evaluate(job), job);
    fs.writeFileSync(path.join(folder, "results"), results, "base64");
    console.log("done");
  }
}

/** @param {import("playwright-core").Page} page @param {string[]} pagesAndPictures */
async function screenshot(page, ...pagesAndPictures) {
  // A software driver may take this long over a shader.
  page.setDefaultTimeout(300_000);
  const broken = new Promise((_, reject) => page.on("pageerror", reject));
  while (pagesAndPictures.length > 0) {
    const [file, picture] = pagesAndPictures.splice(0, 2);
    const drawn = page.goto(`http://localhost/${file}`).then(() => page.locator("canvas").screenshot({ path: picture }));
    await Promise.race([drawn, broken]);
  }
}

async function main() {
  const browser = await chromium.launch({
    executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
    args: [
      "--enable-unsafe-webgpu",
      "--enable-unsafe-swiftshader",
      // Without these, a WebGPU canvas stays blank.
      "--enable-features=Vulkan",
      "--use-vulkan=swiftshader",
      "--use-angle=swiftshader",
    ],
  });
  try {
    const page = await browser.newPage();
    const complain = (problem) => {
      console.error(`ERROR: ${problem}`);
      process.exitCode = 1;
    };
    page.on("pageerror", complain);
    page.on("console", (message) => message.type() === "error" && complain(message.text()));
    await page.route("**", serve);
    const [mode, ...rest] = process.argv.slice(2);
    await (mode === "screenshot" ? screenshot(page, ...rest) : evaluate(page, mode, ...rest));
  } finally {
    await browser.close();
  }
}

main();
