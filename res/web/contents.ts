// The files that are part of the page.

/** The program among them. */
export const MODULE = "player.wasm.gz";

export function fileElements(): HTMLScriptElement[] {
    return [...document.querySelectorAll<HTMLScriptElement>("script[data-file]")];
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
    const letters = atob(text);
    const bytes = new Uint8Array(letters.length);
    for (let index = 0; index < letters.length; index += 1) {
        bytes[index] = letters.charCodeAt(index);
    }
    return bytes;
}
