// A game that has been exported as a page.

import assert from "node:assert/strict";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, frames, newFolder, newTab, open, press, stateOf, until } from "./browser";

const TITLE = "</title><script>throw 'Hop'</script> & Co";

/** A short walk to the gate, of which only the page is left. */
function exportedWalk(): string {
    const folder = newFolder();
    command(folder, "new", "hop", "--template", "platformer");
    const definition = join(folder, "hop/game.toml");
    writeFileSync(definition, readFileSync(definition, "utf8").replace('title = "Hop"', `title = "${TITLE}"`));
    const ground = Array.from({ length: 26 }, (_, column) => `Ground,${column * 16},208\n`).join("");
    writeFileSync(join(folder, "hop/levels/meadow.csv"), `Fox,40,180\n${ground}Gate,200,184\n`);
    command(folder, "export", "--game", "hop", "-o", "hop.html");
    rmSync(join(folder, "hop"), { recursive: true });
    return join(folder, "hop.html");
}

const WALK = exportedWalk();

void test("it is won with keys, with sound and no network, and its title stays text", async (test) => {
    const page = await newTab(test);
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.addInitScript(`
        window.loudest = 0;
        const create = AudioContext.prototype.createScriptProcessor;
        AudioContext.prototype.createScriptProcessor = function (...sizes) {
            const node = create.apply(this, sizes);
            queueMicrotask(() => node.addEventListener("audioprocess", ({ outputBuffer }) => {
                window.loudest = Math.max(window.loudest, ...outputBuffer.getChannelData(0));
            }));
            return node;
        };`);
    await open(page, WALK);
    assert.equal(await page.title(), TITLE);
    await press(page, "Space", "F11");
    await page.waitForFunction(() => Reflect.get(window, "loudest") > 0.01 && document.fullscreenElement !== null);
    await page.keyboard.down("ArrowRight");
    await until(page, ({ outcome }) => outcome === "won");
    assert.equal(requests.length, 1, requests.join());
});

void test("on a phone it is won by touch", async (test) => {
    const page = await newTab(test, { viewport: { width: 844, height: 390 }, isMobile: true, hasTouch: true });
    await open(page, WALK);
    const [, start] = (await stateOf(page)).touchButtons;
    await page.touchscreen.tap(...start);
    const [, , [x, y]] = (await until(page, ({ tick }) => tick > 0)).touchButtons;
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await until(page, ({ outcome }) => outcome === "won");
});

void test("it is won with a gamepad", async (test) => {
    const page = await newTab(test);
    // No browser has a way to plug one in, so this stands in for the Gamepad API.
    await page.addInitScript(`
        const own = (type, values) => Object.defineProperties(Object.create(type.prototype), Object.getOwnPropertyDescriptors(values));
        const buttons = Array.from({ length: 17 }, () => own(GamepadButton, { pressed: false, value: 0 }));
        window.pad = own(Gamepad, { id: "pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons });
        navigator.getGamepads = () => [pad];`);
    await open(page, WALK);
    await page.evaluate("dispatchEvent(new Event('gamepadconnected'))");
    await frames(page);
    await page.evaluate("Object.assign(pad.buttons[0], { pressed: true, value: 1 })");
    await until(page, ({ tick }) => tick > 0);
    await page.evaluate("Object.assign(pad.buttons[0], { pressed: false, value: 0 }); pad.axes[0] = 1");
    await until(page, ({ outcome }) => outcome === "won");
});

void test("Escape's page is under 12 MB", () => {
    const folder = newFolder();
    command(folder, "export", "--game", "escape", "-o", "escape.html");
    const { size } = statSync(join(folder, "escape.html"));
    assert.ok(size < 12_000_000, `${size} bytes`);
});
