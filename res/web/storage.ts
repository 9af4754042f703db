// Keeps the program's files in IndexedDB, by their paths.

import * as program from "program";
import { fileElements } from "./contents";

const VERSION = 1;
const STORE = "files";

let database: IDBDatabase | undefined;

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error ?? new Error("The storage gave no reason."));
    });
}

export function tellOfFailure(error: unknown): void {
    program.storageFailed(error instanceof DOMException && error.name === "QuotaExceededError");
}

/** Gives the program all that was kept. If the browser does not allow that, it gives the reason instead. */
export async function openStorage(): Promise<{ error: unknown } | undefined> {
    // A game's page has no use for the app's levels and games, which may be large.
    const isOfOneGame = fileElements().some((file) => file.dataset.file?.endsWith(".sdgame"));
    try {
        const opening = indexedDB.open(isOfOneGame ? "shadow-dimension-player" : "shadow-dimension", VERSION);
        opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
        database = await resultOf(opening);
        const store = database.transaction(STORE).objectStore(STORE);
        const [paths, files] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
        paths.forEach((path, index) => program.restoreFile(path as string, files[index] as Uint8Array));
        return undefined;
    } catch (error) {
        database = undefined;
        return { error };
    }
}

function change(make: (store: IDBObjectStore) => void): void {
    if (database === undefined) {
        return;
    }
    try {
        const transaction = database.transaction(STORE, "readwrite");
        transaction.onabort = () => tellOfFailure(transaction.error);
        make(transaction.objectStore(STORE));
        // A page that is closing would not get to the end of its turn, when this happens by itself.
        transaction.commit();
    } catch (error) {
        // The program is in the middle of a frame.
        setTimeout(() => tellOfFailure(error));
    }
}

export function keepFile(path: string, bytes: Uint8Array): void {
    // The bytes are a view of the program's whole memory, all of which would be stored.
    change((store) => store.put(bytes.slice(), path));
}

export function forgetFile(path: string): void {
    change((store) => store.delete(path));
}
