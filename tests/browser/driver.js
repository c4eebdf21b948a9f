// Serves the web folder on loopback under a sub-path, and works it in headless Chromium.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** Only there to turn a hang into a failure. */
const PATIENCE = 120_000;
const PATH = "/some/where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
export const BRISK = '(reduced_motion: true, animation_speed: 8, guides_seen: ["horde", "dogfight", "editor"])';

/** `site.edit` may change a file as it is served. */
export async function serve(folder) {
  const site = { edit: (name, bytes) => bytes };
  site.server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.slice(PATH.length) || "index.html";
    const bytes = await readFile(join(folder, name)).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(bytes && site.edit(name, bytes));
  });
  await once(site.server.listen(0, "127.0.0.1"), "listening");
  site.url = `http://127.0.0.1:${site.server.address().port}${PATH}`;
  return site;
}

/** A density that is only emulated does not reach the canvas. */
export const launch = (density = 1) =>
  chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", `--force-device-scale-factor=${density}`],
  });

/** A browser profile of its own, whose store holds these settings. */
export async function profile(browser, site, options = {}, settings = BRISK) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(PATIENCE);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await context.addInitScript("globalThis.sight = '{}'");
  const page = await context.newPage();
  await page.goto(`${site.url}icon.svg`);
  await page.evaluate(async (text) => {
    const opening = indexedDB.open("emptychair", 1);
    const file = { bytes: new TextEncoder().encode(text), time: 0 };
    opening.onupgradeneeded = () => opening.result.createObjectStore("files").put(file, "browser/settings.ron");
    await new Promise((resolve) => (opening.onsuccess = resolve));
  }, settings);
  await page.close();
  return context;
}

class Sight {
  constructor(json) {
    Object.assign(this, { frame: 0, widgets: [] }, JSON.parse(json ?? "{}"));
  }

  /** The enabled control or piece with exactly this label, ignoring an icon before it. */
  control(label) {
    const all = this.widgets.filter((it) => it.enabled && it.label.replace(/^[\ue000-\uf8ff]/, "").trim() === label);
    return all.find((it) => it.role !== "Label") ?? all[0];
  }

  shows(text) {
    return this.widgets.some((it) => it.label.includes(text));
  }
}

export class Tab {
  /** With `isTouched`, every click is a tap. */
  static async open(context, url, isTouched = false) {
    const tab = Object.assign(new Tab(), { page: await context.newPage(), isTouched, faults: [] });
    tab.devtools = await context.newCDPSession(tab.page);
    tab.page.on("pageerror", (error) => tab.faults.push(error.message));
    tab.page.on("console", (message) => message.text().includes("panicked") && tab.faults.push(message.text()));
    tab.page.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) tab.faults.push(`it asked for ${request.url()}`);
    });
    await tab.page.goto(url);
    return tab;
  }

  async look() {
    return new Sight(await this.page.evaluate("globalThis.sight"));
  }

  async wait(what, holds = (sight) => sight.shows(what)) {
    for (const since = Date.now(); ; await sleep(40)) {
      const sight = await this.look();
      if (this.faults.length) throw new Error(this.faults.join("\n"));
      if (holds(sight)) return sight;
      if (Date.now() - since > PATIENCE) throw new Error(`never saw ${what}; saw ${sight.widgets.map((it) => it.label)}`);
    }
  }

  /** Does something, and waits for the frames that show what came of it. */
  async act(action) {
    await action();
    const [{ frame }, since] = [await this.look(), Date.now()];
    await this.wait("a frame", (sight) => sight.frame > frame + 2 || Date.now() - since > 1500);
  }

  /** A CSS pixel, from the game's own. */
  async point([x, y]) {
    const density = await this.page.evaluate("devicePixelRatio");
    return { x: x / density, y: y / density };
  }

  async touch(type, ...places) {
    const touchPoints = await Promise.all(places.map(async (at, id) => ({ ...(await this.point(at)), id })));
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** It does not wait on the first touch, which a slow page would take for a long press. */
  async swipe(from, to) {
    await this.act(() => Promise.all([this.touch("touchStart", from), this.touch("touchMove", to)]));
    await this.act(() => this.touch("touchEnd"));
  }

  async clickAt(at) {
    const { x, y } = await this.point(at);
    if (this.isTouched) return this.act(() => this.page.touchscreen.tap(x, y));
    await this.act(() => this.page.mouse.move(x, y));
    await this.act(() => this.page.mouse.click(x, y));
  }

  /** Waits until the control is there, enabled and at rest. */
  async click(label) {
    for (;;) {
      const { at } = (await this.wait(label, (sight) => sight.control(label))).control(label);
      await this.act(() => {});
      if (String((await this.look()).control(label)?.at) === String(at)) return this.clickAt(at);
    }
  }

  /** Presses whichever of these buttons is offered, until `isDone`. */
  async playUntil(buttons, isDone) {
    const offered = (sight) => buttons.find((label) => sight.control(label)?.role === "Button");
    for (;;) {
      const sight = await this.wait("a way on", (sight) => isDone(sight) || offered(sight));
      if (isDone(sight)) return sight;
      await this.clickAt(sight.control(offered(sight)).at);
    }
  }

  curtain(text) {
    return this.page.locator("#curtain p", { hasText: text }).waitFor();
  }
}
