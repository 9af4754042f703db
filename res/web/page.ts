// All that the program asks of its page. `src/platform/browser/page.rs` declares the same.

import * as program from "program";
import { fileElements, fromBase64, MODULE } from "./contents";

export { download, pickFile } from "./files";
export { jobIsWaiting, pause } from "./jobs";
export { startSound } from "./sound";
export { forgetFile, keepFile } from "./storage";

/** This very script, for a page that is being exported. */
export function playerScript(): string {
    return document.getElementById("player")?.textContent ?? "";
}

/** The packed program, likewise. */
export function playerModule(): Uint8Array {
    return fromBase64(fileElements().find((file) => file.dataset.file === MODULE)?.text ?? "");
}

export function isFullScreen(): boolean {
    return Boolean(document.fullscreenElement);
}

export function setFullScreen(isOn: boolean): void {
    if (!document.fullscreenEnabled || isOn === isFullScreen()) {
        return;
    }
    const change = isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    change.catch(console.warn);
}

export function setTitle(title: string): void {
    document.title = title;
}

export function requestPaste(): void {
    navigator.clipboard.readText().then(program.paste, () => {
        program.fileRefused("The clipboard", "the browser allows only Ctrl+V to read it");
    });
}
