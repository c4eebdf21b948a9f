// Prints the browser's figures. Usage: node tests/browser/measure.js WEB_FOLDER DESKTOP_BINARY

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { Tab, launch, profile, serve } from "./driver.js";

const [folder, desktop] = process.argv.slice(2);
const site = await serve(folder);
const fetched = new Set();
site.edit = (name, bytes) => fetched.add(name) && bytes;

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

let browser, tab;
const starts = [];
while (starts.length < 3) {
  await browser?.close();
  browser = await launch();
  const context = await profile(browser, site, {}, "()");
  starts.push(await seconds(async () => (tab = await Tab.open(context, site.url)).wait("Horde Survival")));
}
const sizes = await Promise.all([...fetched].map((name) => readFile(join(folder, name)).then((bytes) => Math.min(bytes.length, gzipSync(bytes).length))));
console.log(`Fetched, gzipped: ${(sizes.reduce((a, b) => a + b) / 1e6).toFixed(2)} MB`);
console.log(`To the menu: ${starts.map((time) => time.toFixed(1)).join(", ")} s`);

await tab.click("Lab");
await tab.click("1,000");
const lab = await seconds(async () => {
  await tab.click("Run");
  await tab.wait("the run", (sight) => sight.control("Cancel"));
  await tab.wait("its end", (sight) => sight.control("Run"));
});
await sleep(6000);
const { frame } = await tab.look();
await sleep(15_000);
console.log(`Frames in 15 idle seconds: ${(await tab.look()).frame - frame}`);
await browser.close();
const sim = await seconds(() => execFileSync(desktop, ["sim", "last-stand", "--games", "1000", "--jobs", "1"]));
console.log(`1,000 games: ${lab.toFixed(1)} s in the lab and ${sim.toFixed(1)} s on the desktop, ${(lab / sim).toFixed(2)} times`);
site.server.close();
