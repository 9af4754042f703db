// The whole app in a browser.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { APP, choose, drop, frames, newFolder, newTab, open, press, ROOT, stateOf, until } from "./browser";

const SAMPLES = join(ROOT, "tests/samples");

const HIDE = `Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.hidden;`;

function packed(bytes: Buffer): string {
    return deflateRawSync(bytes).toString("base64url");
}

void test("every stored recording verifies", async (test) => {
    const page = await newTab(test);
    await open(page, APP);
    const verifies = (text: string) => page.evaluate((own) => window.probe?.verifies(new TextEncoder().encode(own)), text);
    const names = readdirSync(SAMPLES, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".sdrec"));
    assert.ok(names.length > 30);
    for (const name of names) {
        assert.ok(await verifies(readFileSync(join(SAMPLES, name), "utf8")), name);
    }
    const recording = readFileSync(join(SAMPLES, "escape-1.sdrec"), "utf8");
    assert.equal(await verifies(recording.replace('"keys":"left', '"keys":"right')), false);
});

void test("it plays with keys, in 2D and in 3D, and the choice outlasts a reload", async (test) => {
    const page = await newTab(test);
    await open(page, APP);
    const [x] = (await stateOf(page)).player;
    await press(page, "Space", "F12");
    await page.keyboard.down("ArrowLeft");
    const state = await until(page, ({ player }) => player[0] < x - 30);
    assert.deepEqual([state.view, state.notices], ["3d", []]);
    await page.keyboard.up("ArrowLeft");

    await page.goto("about:blank");
    await open(page, APP);
    assert.equal((await stateOf(page)).view, "3d");
});

void test("an edit outlasts a reload, and saving downloads it", async (test) => {
    const page = await newTab(test);
    await open(page, APP);
    const level = "Fae,5,5\nWall,300,300\nTopLeft,0,0\nBottomRight,984,709\n";
    const picker = page.waitForEvent("filechooser");
    // The browser is told to hand its picker over, and nothing waits for that.
    await frames(page);
    await press(page, "Control+O");
    await (await picker).setFiles({ name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(level) });
    await until(page, (state) => state.isEditing && state.level === level);
    await press(page, "Control+A", "ArrowRight");
    const edited = (await until(page, (state) => state.level !== level)).level;

    await page.goto("about:blank");
    await open(page, APP);
    await until(page, (state) => state.hasDialog);
    await press(page, "Enter");
    await until(page, (state) => state.level === edited);
    const download = page.waitForEvent("download");
    await press(page, "Control+S");
    assert.equal((await download).suggestedFilename(), "mine.csv");
    assert.equal(readFileSync(await (await download).path(), "utf8"), edited);
});

void test("a link opens its level, and the solver works between frames", async (test) => {
    const page = await newTab(test);
    const level = readFileSync(join(ROOT, "levels/escape/3.csv"));
    await page.addInitScript(`
        window.suspensions = 0;
        WebAssembly.Suspending = new Proxy(WebAssembly.Suspending, {
            construct: (Real, [wait]) => new Real(() => (window.suspensions++, wait())),
        });`);
    await open(page, APP, `#v=1&game=escape&level=${packed(level)}`);
    const state = await until(page, ({ verdict }) => verdict !== null);
    assert.deepEqual([state.game, state.verdict, state.level], ["escape", "winnable", level.toString()]);
    assert.ok((await page.evaluate<number>("suspensions")) > 0);
});

void test("a link opens its run on its tick, and a damaged one says so", async (test) => {
    const page = await newTab(test);
    const run = packed(readFileSync(join(SAMPLES, "escape-1.sdrec")));
    await open(page, APP, `#v=1&tick=321&run=${run}`);
    await until(page, ({ game, tick }) => game === "escape" && tick === 321);

    await page.goto("about:blank");
    await open(page, APP, `#v=1&tick=321&run=${run.slice(0, 500)}`);
    assert.match((await stateOf(page)).notices.join(), /cut short/);
});

void test("a dropped bundle opens, and the app exports its page by itself", async (test) => {
    const page = await newTab(test);
    await open(page, APP);
    await drop(page, { "gift.sdgame": readFileSync(join(SAMPLES, "v1.sdgame")) });
    await until(page, ({ game }) => game === "adventure");
    await choose(page, "Share");
    // The first button is the web page's, once the solver has ended or been skipped.
    const download = page.waitForEvent("download");
    const isDone = download.then(() => true);
    while (!(await Promise.race([isDone, frames(page, 10).then(() => false)]))) {
        await press(page, "Tab", "Enter", "Enter");
    }
    const file = join(newFolder(), (await download).suggestedFilename());
    await (await download).saveAs(file);
    await open(page, file);
    await press(page, "Space");
    await until(page, ({ game, tick }) => game === "adventure" && tick > 0);
});

void test("a map that is dropped with its files becomes a game", async (test) => {
    const page = await newTab(test);
    await open(page, APP);
    const names = ["rocks.png", "shafts.ldtk", "lower.ldtkl"];
    await drop(page, Object.fromEntries(names.map((name) => [name, readFileSync(join(SAMPLES, "maps", name))])));
    await until(page, (state) => state.hasDialog);
    // Enter does nothing until the preview is there.
    while ((await stateOf(page)).game !== "shafts") {
        await press(page, "Enter");
        await frames(page, 5);
    }
    await until(page, ({ level, verdict }) => level.includes("Rock,0,80,frame=1") && verdict === "winnable");
});

void test("a storage that is forbidden or full says so, and the game goes on", async (test) => {
    const forbidden = await newTab(test);
    await forbidden.addInitScript("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }");
    await open(forbidden, APP);
    assert.match((await stateOf(forbidden)).notices.join(), /lets this page store nothing/);

    // A quota belongs to an origin, so this one comes from a static host.
    const host = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(readFileSync(APP)));
    await new Promise<void>((listening) => host.listen(0, "127.0.0.1", listening));
    test.after(() => host.close());
    const origin = `http://127.0.0.1:${(host.address() as AddressInfo).port}`;
    const full = await newTab(test);
    const devtools = await full.context().newCDPSession(full);
    await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 100_000 });
    await full.goto(origin);
    await full.waitForFunction(() => window.probe !== undefined);
    await drop(full, { "large.csv": Buffer.from(`Fae,5,5\n# ${randomBytes(200_000).toString("base64")}\n`) });
    await until(full, ({ notices }) => /storage is full/.test(notices.join()));
});

void test("hiding the page saves the game, and leaves a run that has ended as it is", async (test) => {
    const page = await newTab(test);
    await open(page, APP);
    await press(page, "Space");
    await page.keyboard.down("ArrowDown");
    await until(page, ({ tick }) => tick > 10);
    await page.keyboard.up("ArrowDown");
    await page.evaluate(HIDE);
    await page.goto("about:blank");

    await open(page, APP);
    await press(page, "c");
    await until(page, ({ player }) => player[1] > 100);
    await press(page, "F4", "ArrowRight", "ArrowRight", "Enter");
    await until(page, ({ game }) => game === "dash");
    await press(page, "Space");
    const lost = await until(page, ({ outcome }) => outcome === "lost");
    await page.evaluate(HIDE);
    await frames(page);
    assert.equal((await stateOf(page)).tick, lost.tick);
});
