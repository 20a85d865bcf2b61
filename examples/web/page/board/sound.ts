// The click of a piece on the board, made from a burst of noise.

import { settings } from "../state/settings";

const SECONDS = 0.09;

let audio: AudioContext | undefined;

export function playClick() {
  // Browsers allow no sound before the user has touched the page.
  if (!settings.value.sound || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  const length = Math.floor(audio.sampleRate * SECONDS);
  const buffer = new AudioBuffer({ length, sampleRate: audio.sampleRate });
  const fading = (_: unknown, index: number) => (Math.random() * 2 - 1) * (1 - index / length) ** 8;
  buffer.copyToChannel(Float32Array.from({ length }, fading), 0);

  const noise = new AudioBufferSourceNode(audio, { buffer });
  const wood = new BiquadFilterNode(audio, { type: "bandpass", frequency: 1500, Q: 3 });
  noise
    .connect(wood)
    .connect(new GainNode(audio, { gain: 2 }))
    .connect(audio.destination);
  noise.start();
}
