// The player's cues as bells, once the user has turned the sound on.
import { find } from "./dom.js";

/** @typedef {import("../worker/backend.js").Report["notes"][number]} Note */

/** The strength of each harmonic, after the constant term. */
const PARTIALS = [0, 1, 0.3, 0.1, 0.04];
const [VOLUME, UNSEEN_SHARE, SILENCE] = [0.3, 0.25, 1e-4];
const ATTACK_SECONDS = 0.005;
/** Beyond these, only the chapters are struck. */
const MAX_VOICES = 14;

/** @type {{ audio: AudioContext, bell: PeriodicWave, output: AudioNode } | null} */
let sound = null;

function openSound() {
  const audio = new AudioContext();
  const output = new DynamicsCompressorNode(audio);
  output.connect(audio.destination);
  return { audio, bell: new PeriodicWave(audio, { imag: PARTIALS }), output };
}

/**
 * When each sounding note will end, by the clock of `performance`.
 * @type {number[]}
 */
let endings = [];

/** @param {Note} note */
export function strike({ pitch, loudness, seconds, chapter, seen, right }) {
  endings = endings.filter((end) => end > performance.now());
  if (!sound || (endings.length >= MAX_VOICES && !chapter)) return;
  endings.push(performance.now() + 1000 * seconds);
  const { audio, bell, output } = sound;
  const now = audio.currentTime;
  const tone = new OscillatorNode(audio, { frequency: pitch, periodicWave: bell });
  const envelope = new GainNode(audio);
  envelope.gain
    .setValueAtTime(0, now)
    .linearRampToValueAtTime(VOLUME * loudness * (seen ? 1 : UNSEEN_SHARE), now + ATTACK_SECONDS)
    .exponentialRampToValueAtTime(SILENCE, now + seconds);
  tone
    .connect(envelope)
    .connect(new StereoPannerNode(audio, { pan: right }))
    .connect(output);
  tone.start(now);
  tone.stop(now + seconds);
}

export function followSound() {
  const button = find("sound", HTMLButtonElement);
  button.onclick = () => {
    sound?.audio.close();
    sound = sound ? null : openSound();
    button.setAttribute("aria-pressed", String(sound !== null));
  };
}
