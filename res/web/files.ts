// Files on their way in, by the picker or a drop, and on their way out.

import * as program from "program";
import { isOfOneGame } from "./contents";

/** The largest file of any kind that the program reads. */
const MOST_BYTES = 258 * 2 ** 20;
/** A download has to have begun before its address is let go of. */
const DOWNLOAD_MILLISECONDS = 60_000;

/** `undefined` if it cannot be had, which the user is told. */
async function bytesOf(file: File): Promise<Uint8Array | undefined> {
    if (file.size > MOST_BYTES) {
        program.fileRefused(file.name, "the file is over the limit of 258 MiB");
        return undefined;
    }
    try {
        return new Uint8Array(await file.arrayBuffer());
    } catch {
        program.fileRefused(file.name, "it cannot be read; a game's folder has to be a bundle here");
        return undefined;
    }
}

export function pickFile(endings: string): void {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: endings });
    const answer = async (): Promise<void> => {
        const file = input.files?.[0];
        const bytes = file && (await bytesOf(file));
        program.filePicked(bytes && file.name, bytes ?? new Uint8Array());
    };
    input.addEventListener("change", () => void answer());
    input.addEventListener("cancel", () => void answer());
    input.click();
}

async function handOver(files: File[]): Promise<void> {
    // All are read first, so that they arrive in one frame.
    const read = await Promise.all(files.map(async (file) => ({ name: file.name, bytes: await bytesOf(file) })));
    for (const { name, bytes } of read) {
        if (bytes !== undefined) {
            program.fileDropped(name, bytes);
        }
    }
}

export function takeDrops(): void {
    addEventListener("drop", (event) => {
        event.preventDefault();
        // eframe would give the program the files unread.
        event.stopPropagation();
        if (!isOfOneGame()) {
            void handOver([...(event.dataTransfer?.files ?? [])]);
        }
    }, { capture: true });
}

export function download(name: string, bytes: Uint8Array): void {
    const address = URL.createObjectURL(new Blob([bytes.slice()]));
    Object.assign(document.createElement("a"), { href: address, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(address), DOWNLOAD_MILLISECONDS);
}
