// Run with EMPTYCHAIR_WEB set to a folder from scripts/web, and EMPTYCHAIR_DESKTOP to the desktop's binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile, readdir } from "node:fs/promises";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Tab, launch, profile, serve } from "./driver.js";

const { EMPTYCHAIR_WEB, EMPTYCHAIR_DESKTOP } = process.env;
const [site, browser] = await Promise.all([serve(EMPTYCHAIR_WEB), launch()]);
after(() => browser.close().then(() => site.server.close()));

const HOLD_AND_FIRE = ["Begin the battle", "End movement", "Everyone fire", "End shooting", "End turn", "Take the test"];
const FLY_ON = ["Deploy", "Fly", "straight 2", "Focus", "Fire", "Keep the dice"];
const isRound = (round) => (sight) => sight.control(`Round ${round}`);

async function open(t, tail = "", options = {}) {
  const own = options.deviceScaleFactor && (await launch(options.deviceScaleFactor));
  const context = await profile(own ?? browser, site, options);
  t.after(() => (own ?? context).close());
  return Tab.open(context, site.url + tail, options.hasTouch);
}

async function clickAll(tab, ...labels) {
  for (const label of labels) await tab.click(label);
}

test("a horde round is played, rests without drawing, and goes on offline after a reload", async (t) => {
  const tab = await open(t, "?play=last-stand&seed=3");
  await tab.playUntil(HOLD_AND_FIRE, (sight) => isRound(2)(sight) && sight.control("End movement"));
  const rests = async () => {
    const { frame } = await tab.look();
    return sleep(5000).then(async () => (await tab.look()).frame === frame);
  };
  for (let tries = 0; !(await rests()); tries++) assert.ok(tries < 12, "it never stops drawing");

  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  site.edit = () => assert.fail("it is offline");
  await tab.page.context().setOffline(true);
  await tab.page.reload();
  site.edit = (_, bytes) => bytes;
  await tab.click("Continue");
  assert.ok(isRound(2)(await tab.wait("End movement")));
});

test("a dogfight round is played on a tablet, with a drag, a pinch and a long press", async (t) => {
  const tablet = { viewport: { width: 1024, height: 768 }, deviceScaleFactor: 1.25, hasTouch: true, isMobile: true };
  const tab = await open(t, "?play=squadron-match&seed=1", tablet);
  await tab.wait("deployment", (sight) => sight.control("Turning handle"));
  await tab.act(() => {});
  const start = await tab.look();
  const ship = start.widgets.find((it) => it.label.startsWith("Deploy ")).label.slice("Deploy ".length);
  const place = (sight) => sight.widgets.find((it) => it.role === "Image" && it.label === ship).at;
  const goal = [start.origin[0] - 380 * start.scale, place(start)[1]];
  await tab.swipe(place(start), goal);
  await tab.wait("the ship's new place", (sight) => Math.abs(place(sight)[0] - goal[0]) < 4);
  const sight = await tab.playUntil(FLY_ON, (sight) => isRound(2)(sight) && sight.shows("Pick a maneuver"));
  assert.equal(await tab.page.locator("canvas").evaluate((canvas) => canvas.width), 1280);

  await tab.touch("touchStart", sight.control("Ruler").at);
  await tab.wait("Drag on the board to measure");
  await tab.act(() => tab.touch("touchEnd"));
  await tab.act(() => tab.touch("touchStart", [700, 400], [800, 400]));
  await tab.act(() => tab.touch("touchMove", [650, 400], [850, 400]));
  await tab.act(() => tab.touch("touchEnd"));
  await tab.wait("twice the scale", (now) => Math.abs(now.scale / sight.scale - 2) < 0.1);
});

test("on a phone a field raises the keyboard, and the Training Sim fits the screen", async (t) => {
  const tab = await open(t, "", { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });
  await tab.click("Dogfight");
  const field = (await tab.wait("Seed")).widgets.find((it) => it.role === "TextInput");
  await tab.clickAt(field.at);
  await tab.page.waitForFunction(() => document.activeElement.id === "keyboard");
  await tab.page.keyboard.insertText("29");
  await tab.page.keyboard.press("Backspace");
  await tab.wait("the seed", (sight) => sight.control("2"));
  await tab.click("Start");
  const sight = await tab.playUntil(FLY_ON, (sight) => isRound(2)(sight) && sight.shows("Pick a maneuver"));
  for (const label of ["Menu", "Settings", "Step back", "straight 2", "Log panel"]) {
    const [x, y] = sight.control(label).at;
    assert.ok(x > 0 && x < 390 && y > 0 && y < 760, label);
  }
});

test("an ending's link opens that game in a second tab, which takes over from the first", async (t) => {
  const first = await open(t, "?play=city&seed=77");
  await clickAll(first, "Menu", "Resign", "Resign", "Copy link");
  const link = await first.page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${site.url}#`), link);

  const second = await Tab.open(first.page.context(), link);
  assert.ok((await second.wait("A score to beat")).shows("Survived 0 rounds"));
  await first.curtain("open in another tab");
  await clickAll(second, "OK", "Menu", "Resign", "Resign");
  await second.wait("You matched the link's score");
});

test("everything is exported as a file, and imported by another browser", async (t) => {
  const from = await open(t, "?play=last-stand&seed=77");
  await clickAll(from, "Menu", "Resign", "Resign", "Leave", "Editor", "Save", "Keep in this browser");
  await from.wait("Saved as");
  await from.page.reload();
  await from.click("Records");
  const [download] = await Promise.all([from.page.waitForEvent("download"), from.click("Export everything")]);
  const file = { name: download.suggestedFilename(), mimeType: "application/zip", buffer: await readFile(await download.path()) };
  await from.page.close();

  const to = await open(t);
  await to.click("Records");
  const [picker] = await Promise.all([to.page.waitForEvent("filechooser"), to.click("Open a file")]);
  await picker.setFiles(file);
  await to.wait("Added 2 files and 1 record.");
  await to.click("OK");
  await to.wait("seed 77");
});

test("a dropped level and a pasted squad open", async (t) => {
  const tab = await open(t);
  await tab.wait("Horde Survival");
  const level = (await readFile(new URL("../../levels/thirds.ron", import.meta.url), "utf8")).replace(/name: ".*?"/, 'name: "<i>Mine</i>"');
  const dataTransfer = await tab.page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "mine.ron"));
    return data;
  }, level);
  await tab.page.dispatchEvent("canvas", "drop", { dataTransfer });
  await tab.wait("<i>Mine</i>");
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), '{"faction":"imperial","pilots":[{"name":"soontirfel","ship":"tieinterceptor"}]}');
  await tab.page.keyboard.press("Control+v");
  await tab.wait("Legal, with 73 points to spare");
});

test("the lab plays beside the page, and keeps what a cancelled run found", async (t) => {
  const tab = await open(t);
  await clickAll(tab, "Lab", "Run");
  await tab.wait("Their best game");
  await tab.click("Cancel");
  await tab.wait("Run", (sight) => sight.control("Run"));
  await tab.page.reload();
  await clickAll(tab, "Lab", "Notebook");
  await tab.wait("from seed 1");
});

test("a seed gives the desktop's battle log, to the byte", async (t) => {
  const tab = await open(t);
  await tab.wait("Horde Survival");
  const program = `${site.url}${(await readdir(EMPTYCHAIR_WEB)).find((name) => name.startsWith("app-"))}/emptychair.js`;
  const games = process.env.EMPTYCHAIR_GAMES ?? "1";
  const horde = { horde: { marines: "Tactician", options: {}, start_round: 1 } };
  for (const [level, seating, ...flags] of [
    ["last-stand", horde, "--marines", "tactician"],
    ["canyon", horde, "--marines", "tactician"],
    ["training-sim", { dogfight: { pilots: ["chart", "chart"] } }],
    ["squadron-match", { dogfight: { pilots: ["veteran", "ace"] } }, "--rebel-ai", "veteran", "--imperial-ai", "ace"],
  ]) {
    const sim = ["sim", level, "--games", games, "--seed", "5", "--log", "-", ...flags];
    const wanted = execFileSync(EMPTYCHAIR_DESKTOP, sim, { encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
    const log = await tab.page.evaluate(
      async ([program, level, seating, games]) => new TextDecoder().decode((await import(program)).battleLog(level, seating, 5n, BigInt(games))),
      [program, level, JSON.stringify(seating), games],
    );
    const lines = log.split("\n");
    wanted.split("\n").forEach((line, number) => assert.equal(lines[number], line, `${level}, line ${number + 1}`));
    assert.ok(log.length === wanted.length && lines.length > 20);
  }
});

test("a blocked or a full store is said, and the game still plays", async (t) => {
  for (const [method, error, words] of [
    ["IDBFactory.prototype.open", "SecurityError", "will keep nothing"],
    ["IDBDatabase.prototype.transaction", "QuotaExceededError", "storage is full"],
  ]) {
    const context = await profile(browser, site);
    const refuse = `${method} = () => { throw new DOMException("", "${error}") }`;
    if (error === "SecurityError") await context.addInitScript(refuse);
    const tab = await Tab.open(context, `${site.url}?play=training-sim&seed=2`);
    await tab.wait("the game", (sight) => sight.screen === "Dogfight");
    await tab.page.evaluate(`void (${refuse})`);
    await tab.playUntil(["Deploy"], (sight) => sight.shows(words));
    await tab.playUntil(["OK", "Deploy"], (sight) => sight.shows("Pick a maneuver"));
    await context.close();
  }
});

test("a lost context and a browser without WebGL2 are each explained", async (t) => {
  const tab = await open(t);
  await tab.wait("Horde Survival");
  await tab.page.locator("canvas").evaluate((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await tab.curtain("taken its graphics away");
  await tab.page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
  await tab.page.reload();
  await tab.curtain("no WebGL2");
});

test("a new release arrives on the visit after it is found, and the files stay", async (t) => {
  const tab = await open(t, "?play=training-sim&seed=2");
  await tab.playUntil(["Deploy"], (sight) => sight.shows("Pick a maneuver"));
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  const edits = { "index.html": ["<title>", "<title>New "], "offline.js": ['RELEASE = "', 'RELEASE = "new-'] };
  site.edit = (name, bytes) => (edits[name] ? String(bytes).replace(...edits[name]) : bytes);
  t.after(() => (site.edit = (_, bytes) => bytes));
  await tab.page.addInitScript("globalThis.updated = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = () => resolve()))");
  await tab.page.reload();
  assert.equal(await tab.page.title(), "Empty Chair");
  await tab.page.evaluate("updated");
  await tab.page.reload();
  assert.equal(await tab.page.title(), "New Empty Chair");
  await tab.click("Continue");
  await tab.wait("Pick a maneuver");
});
