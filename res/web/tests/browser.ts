// Real Chromium with no window, and what the tests ask of the program in it.

import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, type TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

/** `src/app/browser/probe.rs` gives it. */
export interface State {
    game: string;
    isEditing: boolean;
    tick: number;
    outcome: "playing" | "won" | "lost";
    player: [number, number];
    level: string;
    verdict: string | null;
    hasDialog: boolean;
    view: "2d" | "3d";
    notices: string[];
    touchButtons: [number, number][];
}

declare global {
    interface Window {
        probe?: { state(): string; verifies(recording: Uint8Array): boolean };
    }
}

export const ROOT = resolve(import.meta.dirname, "../../..");
export const APP = join(ROOT, "target/web-app/index.html");
/** Software rendering on a busy machine is slow. */
const PATIENCE_MILLISECONDS = 90_000;

const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader"],
});
after(() => browser.close());

export function newFolder(): string {
    return mkdtempSync(join(tmpdir(), "shadow-dimension-"));
}

/** Runs a command of the desktop's program, with the web player at hand. */
export function command(folder: string, ...words: string[]): void {
    const cargo = ["run", "--quiet", "--no-default-features", "--manifest-path", join(ROOT, "Cargo.toml"), "--"];
    const own = process.env.SHADOW_DIMENSION;
    const env = { ...process.env, SHADOW_DIMENSION_WEB_PLAYER: join(ROOT, "target/web-player") };
    execFileSync(own ?? "cargo", own === undefined ? [...cargo, ...words] : words, { cwd: folder, env });
}

/** A tab with storage of its own. An error in it fails the test. */
export async function newTab(test: TestContext, options: BrowserContextOptions = {}): Promise<Page> {
    const context = await browser.newContext({ viewport: { width: 1280, height: 760 }, locale: "en-GB", ...options });
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    const page = await context.newPage();
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    test.after(async () => {
        await context.close();
        if (errors.length > 0) {
            throw errors[0];
        }
    });
    return page;
}

export async function open(page: Page, file: string, fragment = ""): Promise<void> {
    await page.goto(pathToFileURL(file).href + fragment);
    await page.waitForFunction(() => window.probe !== undefined);
    await frames(page);
}

export async function frames(page: Page, count = 4): Promise<void> {
    for (let frame = 0; frame < count; frame += 1) {
        await page.evaluate(() => new Promise(requestAnimationFrame));
    }
}

export async function stateOf(page: Page): Promise<State> {
    return JSON.parse(await page.evaluate(() => window.probe?.state() ?? "null")) as State;
}

export async function until(page: Page, holds: (state: State) => boolean): Promise<State> {
    const end = Date.now() + PATIENCE_MILLISECONDS;
    for (;;) {
        const state = await stateOf(page);
        if (holds(state)) {
            return state;
        }
        if (Date.now() > end) {
            throw new Error(`${holds.toString()} never held: ${JSON.stringify({ ...state, level: undefined })}`);
        }
        await setTimeout(100);
    }
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
    for (const key of keys) {
        await page.keyboard.press(key);
        await frames(page);
    }
}

/** By its name in the command palette. */
export async function choose(page: Page, name: string): Promise<void> {
    await press(page, "Control+Shift+P");
    await page.keyboard.type(name);
    await frames(page);
    await press(page, "Enter");
}

/** The files are dropped together. */
export async function drop(page: Page, files: Record<string, Buffer>): Promise<void> {
    await page.evaluate((all) => {
        const dataTransfer = new DataTransfer();
        for (const { name, numbers } of all) {
            dataTransfer.items.add(new File([new Uint8Array(numbers)], name));
        }
        document.querySelector("canvas")?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, Object.entries(files).map(([name, bytes]) => ({ name, numbers: [...bytes] })));
}
