// Plays what the program mixes.

import * as program from "program";

/** `RATE` in `src/platform/speakers`. */
const RATE = 44_100;
const SAMPLES_AT_ONCE = 2048;

let context: AudioContext | undefined;

export function startSound(): void {
    if (context !== undefined) {
        return;
    }
    context = new AudioContext({ sampleRate: RATE });
    // A worklet would be on another thread, where the program's mixer is not.
    const node = context.createScriptProcessor(SAMPLES_AT_ONCE, 0, 2);
    node.onaudioprocess = ({ outputBuffer }) => {
        // A hidden page draws no frames, so its game stands still, and its music must too.
        if (!document.hidden) {
            program.fillSound(outputBuffer.getChannelData(0), outputBuffer.getChannelData(1));
        } else {
            outputBuffer.getChannelData(0).fill(0);
            outputBuffer.getChannelData(1).fill(0);
        }
    };
    node.connect(context.destination);
}

/** Some browsers let sound begin only within the handler of a key or a tap. */
export function allowSound(): void {
    for (const gesture of ["keydown", "pointerup"]) {
        addEventListener(gesture, () => {
            startSound();
            void context?.resume();
        }, { capture: true });
    }
}
