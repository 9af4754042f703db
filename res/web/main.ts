// Starts the program, once the rest of the page has come.

import init, * as program from "program";
import { fileElements, fromBase64, MODULE } from "./contents";
import { takeDrops } from "./files";
import { startJobs } from "./jobs";
import { allowSound } from "./sound";
import { openStorage, tellOfFailure } from "./storage";

function element<T extends Element>(selector: string): T {
    const found = document.querySelector<T>(selector);
    if (found === null) {
        throw new Error(`The page has no ${selector}.`);
    }
    return found;
}

const loading = element("#loading");

/** Shows how much of the page has come, until all of it has. */
async function wholePage(): Promise<void> {
    const bar = element<HTMLProgressElement>("progress");
    const timer = setInterval(() => {
        const texts = fileElements().flatMap((file) => [...file.childNodes] as Text[]);
        bar.value = texts.reduce((sum, text) => sum + text.length, 0);
    }, 100);
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
    clearInterval(timer);
    bar.removeAttribute("value");
}

async function loadProgram(): Promise<void> {
    const files = new Map(fileElements().map((file) => [file.dataset.file ?? "", fromBase64(file.text)]));
    const packed = files.get(MODULE);
    if (packed === undefined) {
        throw new Error("The page is cut short. Load it again, or ask for another copy.");
    }
    files.delete(MODULE);
    const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    const exports = await init({ module_or_path: await new Response(unpacked).arrayBuffer() });
    startJobs(exports.run_job);
    for (const [name, bytes] of files) {
        program.addFile(name, bytes);
    }
}

/** The function keys and most shortcuts are the program's. Copying and pasting need the browser's own handling. */
function claimKeys(): void {
    addEventListener("keydown", (event) => {
        const isShortcut = (event.ctrlKey || event.metaKey) && !"cvx".includes(event.key.toLowerCase());
        if (isShortcut || /^F\d+$/.test(event.key)) {
            event.preventDefault();
        }
    }, { capture: true });
}

/** A browser tells of no button, so while a gamepad is connected the program has to look in every frame. */
function followGamepads(): void {
    let connected = 0;
    const look = (): void => {
        program.wake();
        if (connected > 0) {
            requestAnimationFrame(look);
        }
    };
    addEventListener("gamepadconnected", () => {
        connected += 1;
        if (connected === 1) {
            look();
        }
    });
    addEventListener("gamepaddisconnected", () => (connected -= 1));
}

function guardWork(): void {
    // A page that is hidden may be closed with no further word.
    document.addEventListener("visibilitychange", () => {
        if (document.hidden) {
            program.keepWork(false);
        }
    });
    addEventListener("pagehide", () => program.keepWork(true));
    addEventListener("beforeunload", (event) => {
        if (program.hasUnsavedWork()) {
            event.preventDefault();
        }
    });
}

function showFailure(message: string): void {
    loading.querySelector("progress")?.remove();
    loading.querySelector("p")?.replaceChildren(message);
    document.body.append(loading);
}

/** After a panic the program draws no more frames. */
function showFaults(): void {
    const show = (error: unknown): void => {
        if (error instanceof WebAssembly.RuntimeError) {
            showFailure("The program has met a fault, which the browser's console describes.\nReload the page to go on.");
        }
    };
    addEventListener("error", (event) => show(event.error));
    addEventListener("unhandledrejection", (event) => show(event.reason));
}

async function main(): Promise<void> {
    await wholePage();
    await loadProgram();
    const refusal = await openStorage();
    const canvas = element<HTMLCanvasElement>("canvas");
    await program.start(canvas, location.href, navigator.language, matchMedia("(hover: none)").matches);
    if (refusal !== undefined) {
        tellOfFailure(refusal.error);
    }
    // A reload is to bring back the work since, and not the link again.
    history.replaceState(null, "", location.href.split("#")[0]);
    loading.remove();
    canvas.focus();

    allowSound();
    claimKeys();
    followGamepads();
    showFaults();
    takeDrops();
    guardWork();
    document.addEventListener("fullscreenchange", () => program.wake());
    // A link that is pasted over the address changes only its fragment.
    addEventListener("hashchange", () => location.reload());
    Object.assign(window, { probe: { state: program.state, verifies: program.verifies } });
}

main().catch((error: unknown) => showFailure(`It cannot start in this browser.\n${String(error)}`));
