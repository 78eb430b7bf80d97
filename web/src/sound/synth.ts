/** Every sound is made here from oscillators and noise, so there is nothing to download. */

let audio: AudioContext | undefined;
let hiss: AudioBuffer | undefined;

function envelope(
  context: AudioContext,
  source: AudioScheduledSourceNode,
  at: number,
  seconds: number,
  volume: number,
) {
  const start = context.currentTime + at;
  const gain = context.createGain();
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(volume, start + 0.005);
  gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  gain.connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
  return gain;
}

function glide(context: AudioContext, pitch: AudioParam, at: number, seconds: number, from: number, to: number) {
  pitch.setValueAtTime(from, context.currentTime + at);
  pitch.exponentialRampToValueAtTime(to, context.currentTime + at + seconds);
}

function tone(at: number, seconds: number, volume: number, hertz: number, endHertz = hertz): void {
  if (!audio) return;
  const source = audio.createOscillator();
  source.type = "triangle";
  glide(audio, source.frequency, at, seconds, hertz, endHertz);
  source.connect(envelope(audio, source, at, seconds, volume));
}

function noise(at: number, seconds: number, volume: number, hertz: number, endHertz = hertz): void {
  if (!audio) return;
  if (!hiss) {
    hiss = audio.createBuffer(1, audio.sampleRate * 2, audio.sampleRate);
    hiss.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
  }
  const source = audio.createBufferSource();
  const filter = audio.createBiquadFilter();
  source.buffer = hiss;
  filter.type = "bandpass";
  glide(audio, filter.frequency, at, seconds, hertz, endHertz);
  source.connect(filter).connect(envelope(audio, source, at, seconds, volume));
}

/** Plucked notes, in semitones above middle C. The tunes keep to the pentatonic scale. */
function tune(at: number, gap: number, notes: number[]): void {
  notes.forEach((note, place) => tone(at + place * gap, 0.6, 0.13, 261.6 * 2 ** (note / 12)));
}

function blast(at: number): void {
  noise(at, 1, 0.9, 900, 60);
  tone(at, 0.7, 0.5, 120, 32);
}

const SOUNDS = {
  lift: () => noise(0, 0.04, 0.15, 3800),
  card: () => {
    noise(0, 0.09, 0.5, 2600, 900);
    tone(0, 0.06, 0.15, 170, 90);
  },
  deal: () => Array.from({ length: 12 }, (_, card) => noise(card * 0.05, 0.05, 0.22, 3000, 1600)),
  knock: () => tone(0, 0.09, 0.22, 330, 210),
  gong: () => [196, 294, 415].map((hertz) => tone(0, 1.3, 0.08, hertz, hertz * 0.97)),
  turn: () => tune(0.15, 0.09, [19, 24]),
  tick: () => tone(0, 0.05, 0.12, 1300),
  alarm: () => [0.25, 0.45].map((at) => tone(at, 0.15, 0.13, 880, 1175)),
  bomb: () => blast(0.3),
  rocket: () => {
    noise(0, 0.6, 0.5, 300, 4000);
    blast(0.5);
  },
  plane: () => {
    noise(0, 1.3, 0.5, 1600, 300);
    tone(0, 1.3, 0.1, 190, 110);
  },
  win: () => tune(0.5, 0.11, [12, 14, 16, 19, 21, 24]),
  lose: () => tune(0.5, 0.2, [9, 7, 4, -3]),
};

export type Sound = keyof typeof SOUNDS;

/** Browsers allow sound only after a gesture, so call this from one. */
export function wakeSound(): void {
  if (!("AudioContext" in window) || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => undefined);
}

/** Plays one of the motifs, higher for each seat. */
export function playMotif(motif: string, seat: number): void {
  if (audio?.state !== "running") return;
  [...motif].forEach((digit, place) => {
    const step = Number(digit);
    const semitones = 12 * Math.floor(step / 5) + Number("02479"[step % 5]) + 5 * seat;
    if (digit !== " ") tone(0.08 + place * 0.075, 0.14, 0.2, 261.6 * 2 ** (semitones / 12));
  });
}

export function playSound(name: Sound): void {
  if (audio?.state === "running") SOUNDS[name]();
}
