// Sound out, synthesized on the spot, and the microphone in.
lamplight.synth = () => {
  let context, loop;
  let beat = 0;

  function note(semitones, seconds, type, volume, slide = 0) {
    context ??= new AudioContext();
    const [voice, gain, now] = [context.createOscillator(), context.createGain(), context.currentTime];
    voice.type = type;
    voice.frequency.setValueAtTime(220 * 2 ** (semitones / 12), now);
    voice.frequency.exponentialRampToValueAtTime(220 * 2 ** ((semitones + slide) / 12), now + seconds);
    gain.gain.setValueAtTime(volume, now);
    gain.gain.exponentialRampToValueAtTime(0.001, now + seconds);
    voice.connect(gain).connect(context.destination);
    voice.start();
    voice.stop(now + seconds);
  }

  function play() {
    const root = [0, -4, 3, -2][Math.floor(beat / 8) % 4];
    if (beat % 4 === 0) note(root - 12, 0.8, "sine", 0.14);
    note(root + [12, 7, 14, 19, 12, 24, 19, 14][beat++ % 8], 0.3, "triangle", 0.04);
  }

  return {
    eat: () => note(19, 0.12, "sine", 0.15, 7),
    kill: () => note(7, 0.3, "square", 0.06, 12),
    die: () => note(0, 0.7, "sawtooth", 0.1, -24),
    music(on) {
      if (on) loop ??= setInterval(play, 230);
      else loop = void clearInterval(loop);
    },
  };
};

// Calls `heard` with 16 kHz samples for each stretch of sound. Resolves to the way to stop.
lamplight.listen = async (heard) => {
  if (!isSecureContext) {
    throw new Error("Browsers allow a microphone only on localhost or HTTPS. Ask the host to start Lamplight with --https, or type your orders.");
  }
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch((error) => {
    throw new Error(
      error.name === "NotAllowedError"
        ? "The microphone is blocked. Allow it from the address bar, or type your orders."
        : "No microphone was found. Plug one in, or type your orders.",
    );
  });
  const context = new AudioContext();
  const tap = context.createScriptProcessor(4096, 1, 1);
  const seconds = 4096 / context.sampleRate;
  let blocks = [];
  let quiet = null;

  async function finish(sound) {
    const offline = new OfflineAudioContext(1, Math.ceil(sound.length * seconds * 16000), 16000);
    const source = offline.createBufferSource();
    const buffer = offline.createBuffer(1, sound.length * 4096, context.sampleRate);
    sound.forEach((block, i) => buffer.copyToChannel(block, 0, i * 4096));
    source.buffer = buffer;
    source.connect(offline.destination);
    source.start();
    const samples = (await offline.startRendering()).getChannelData(0);
    heard(Int16Array.from(samples, (x) => Math.max(-1, Math.min(1, x)) * 32767));
  }

  tap.onaudioprocess = ({ inputBuffer }) => {
    const block = inputBuffer.getChannelData(0).slice();
    blocks.push(block);
    if (Math.hypot(...block) / 64 > 0.015) quiet = 0;
    else if (quiet === null) blocks = blocks.slice(-3);
    else quiet += seconds;
    if (quiet > 0.4 || blocks.length * seconds > 5) {
      finish(blocks);
      [blocks, quiet] = [[], null];
    }
  };
  context.createMediaStreamSource(stream).connect(tap).connect(context.destination);
  return () => {
    if (quiet !== null) finish(blocks);
    stream.getTracks().forEach((track) => track.stop());
    context.close();
  };
};
