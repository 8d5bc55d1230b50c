// The sounds of dice and checkers, made on the spot from filtered noise: there is nothing to download.

import { preferences } from "./preferences.js";

// Each knock is [seconds from now, pitch in hertz, loudness].
const KNOCKS = {
  checker: [[0, 1100, 1]],
  hit: [
    [0, 700, 1.4],
    [0.07, 1500, 0.7],
  ],
  dice: [
    [0, 2600, 0.7],
    [0.06, 3100, 0.5],
    [0.14, 2300, 0.6],
    [0.19, 2900, 0.35],
    [0.27, 2500, 0.2],
  ],
  cube: [
    [0, 420, 2],
    [0.12, 520, 1.2],
  ],
};
const KNOCK_SECONDS = 0.06;

let audio = null;

function knock([delay, pitch, loudness]) {
  const buffer = audio.createBuffer(1, audio.sampleRate * KNOCK_SECONDS, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.forEach((_, n) => (samples[n] = (Math.random() * 2 - 1) * (1 - n / samples.length) ** 6));
  const source = new AudioBufferSourceNode(audio, { buffer });
  source
    .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch, Q: 4 }))
    .connect(new GainNode(audio, { gain: 2.5 * loudness }))
    .connect(audio.destination);
  source.start(audio.currentTime + delay);
}

/** Browsers let a page make a sound only once somebody has touched it. */
function wake() {
  if (!preferences.get("sound")) return;
  audio ??= new AudioContext();
  audio.resume();
}

for (const type of ["pointerup", "keydown", "change"]) addEventListener(type, wake);

export function sound(name) {
  if (preferences.get("sound") && audio?.state === "running") KNOCKS[name].forEach(knock);
}
