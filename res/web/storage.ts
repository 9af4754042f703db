// Keeps the program's files in IndexedDB, by their paths.

import * as program from "program";
import { isOfOneGame } from "./contents";

const VERSION = 1;
const STORE = "files";

let database: IDBDatabase | undefined;
/** Those that are not stored yet, by path. `null` deletes a file. */
const changes = new Map<string, Uint8Array | null>();
let isFlushDue = false;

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
    // A profile is one file, so two games' pages that shared one would write over each other's progress.
    const name = isOfOneGame() ? `shadow-dimension/${document.title}` : "shadow-dimension";
    try {
        const opening = indexedDB.open(name, VERSION);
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

/**
 * All of one turn's changes are made together or not at all, so an old save is never deleted without its successor.
 * After a failure they are tried again with the next.
 */
function flush(storage: IDBDatabase): void {
    const tried = [...changes];
    const transaction = storage.transaction(STORE, "readwrite");
    for (const [path, bytes] of tried) {
        if (bytes === null) {
            transaction.objectStore(STORE).delete(path);
        } else {
            transaction.objectStore(STORE).put(bytes, path);
        }
    }
    transaction.onabort = () => tellOfFailure(transaction.error);
    transaction.oncomplete = () => {
        for (const [path, bytes] of tried) {
            if (changes.get(path) === bytes) {
                changes.delete(path);
            }
        }
    };
    // A page that is closing would not get to the end of its turn, when this happens by itself.
    transaction.commit();
}

function change(path: string, bytes: Uint8Array | null): void {
    const storage = database;
    if (storage === undefined) {
        return;
    }
    changes.set(path, bytes);
    if (isFlushDue) {
        return;
    }
    isFlushDue = true;
    queueMicrotask(() => {
        isFlushDue = false;
        try {
            flush(storage);
        } catch (error) {
            tellOfFailure(error);
        }
    });
}

export function keepFile(path: string, bytes: Uint8Array): void {
    // The bytes are a view of the program's whole memory, all of which would be stored.
    change(path, bytes.slice());
}

export function forgetFile(path: string): void {
    change(path, null);
}
