// The files that are part of the page.

/** The program among them. */
export const MODULE = "player.wasm.gz";

export function fileElements(): HTMLScriptElement[] {
    return [...document.querySelectorAll<HTMLScriptElement>("script[data-file]")];
}

/** Whether this is a game's own page, and not the app. */
export function isOfOneGame(): boolean {
    return fileElements().some((file) => file.dataset.file?.endsWith(".sdgame"));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
    const letters = atob(text);
    const bytes = new Uint8Array(letters.length);
    for (let index = 0; index < letters.length; index += 1) {
        bytes[index] = letters.charCodeAt(index);
    }
    return bytes;
}
