// Loads a report in Chromium, wide and narrow, light and dark, with scripts off. It must show every
// verdict and figure of its folder, fit the screen and fetch nothing. Pictures of its top go to SHOTS.
//   NODE_PATH=<where playwright-core is> node scripts/check-report.mjs OUT [SHOTS]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(import.meta.url)("playwright-core");
const [folder, shots] = process.argv.slice(2);
const { verdicts } = JSON.parse(readFileSync(join(folder, "summary.json"), "utf8"));
const url = pathToFileURL(join(folder, "report.html")).href;
assert.ok(verdicts.length > 0);

const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
for (const [width, colorScheme] of [[1100, "light"], [1100, "dark"], [375, "light"], [375, "dark"]]) {
  const page = await browser.newPage({ viewport: { width, height: 900 }, colorScheme, javaScriptEnabled: false });
  const seen = [];
  page.on("request", (request) => seen.push(request.url()));
  // What the page's own policy blocks makes no request, and shows up here.
  page.on("console", (message) => seen.push(message.text()));
  await page.goto(url);
  for (const { id, status, files } of verdicts) {
    const section = page.locator(`section[id="${id.toLowerCase()}"]`);
    assert.match(await section.locator("h2").innerText(), new RegExp(status.toUpperCase()));
    assert.equal(await page.locator(`nav a[href="#${id.toLowerCase()}"]`).count(), 1);
    const figures = await section.locator("figure > svg").all();
    assert.equal(figures.length, files.filter((name) => name.endsWith(".svg")).length, `figures of ${id}`);
    for (const figure of figures) assert.ok((await figure.boundingBox()).height > 80, `a figure of ${id} is flat`);
  }
  assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= width, "the page scrolls sideways");
  assert.deepEqual(seen, [url]);
  const clip = { x: 0, y: 0, width, height: 6000 };
  if (shots) await page.screenshot({ path: join(shots, `${width}-${colorScheme}.png`), fullPage: true, clip });
}
await browser.close();
console.log(`${folder}: Chromium shows all ${verdicts.length} verdicts with their figures, and fetches nothing`);
