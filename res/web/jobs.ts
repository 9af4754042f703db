// Runs the program's jobs a slice at a time, between frames. `src/platform/browser/slices.rs` has the other half.

/** JavaScript Promise Integration. In a browser that lacks it, each job runs to its end at once. */
interface Suspension {
    Suspending?: new (wait: () => Promise<void>) => unknown;
    promising?: (run: () => void) => () => Promise<void>;
}
const { Suspending, promising } = WebAssembly as Suspension;

/** Each keeps a part of the program's stack. */
const MOST_SUSPENDED = 12;

let runJob: () => Promise<void> | void = () => undefined;
let waiting = 0;
/** What resumes each, in the order of their places on the stack. Only the last may go on. */
const suspended: (() => void)[] = [];

// Unlike a timer's, its messages come with no delay, and still let a frame in between.
const turns = new MessageChannel();
let hasTurnComing = false;

function askForTurn(): void {
    if (!hasTurnComing) {
        hasTurnComing = true;
        turns.port2.postMessage(null);
    }
}

turns.port1.onmessage = () => {
    hasTurnComing = false;
    if (waiting > 0 && suspended.length < MOST_SUSPENDED) {
        waiting -= 1;
        void Promise.resolve(runJob()).then(askForTurn);
    } else {
        suspended.pop()?.();
    }
};

export function startJobs(run: () => void): void {
    runJob = promising?.(run) ?? run;
}

export function jobIsWaiting(): void {
    waiting += 1;
    askForTurn();
}

function untilResumed(): Promise<void> {
    return new Promise((resume) => {
        suspended.push(resume);
        askForTurn();
    });
}

export const pause = Suspending === undefined ? () => undefined : new Suspending(untilResumed);
