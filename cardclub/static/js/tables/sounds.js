// Quiet sounds, made on the spot so that nothing has to be downloaded.

import { byId } from "./elements.js";

// A tone is [hertz, start, length] in seconds; 0 Hz is the brush of a card on cloth.
const SOUNDS = {
	card: [[0, 0, 0.09]],
	deal: [0, 0.08, 0.16, 0.24].map((start) => [0, start, 0.07]),
	tick: [[880, 0, 0.06]],
	turn: [
		[587, 0, 0.25],
		[880, 0.11, 0.4],
	],
	alert: [
		[1175, 0, 0.3],
		[1175, 0.18, 0.6],
	],
	good: [523, 659, 784, 1047].map((hertz, index) => [hertz, index / 10, 0.45]),
	bad: [
		[311, 0, 0.25],
		[233, 0.16, 0.4],
	],
};

const choice = byId("sounds");
let audio = null;

function brush(length) {
	const buffer = audio.createBuffer(1, 44100 * length, 44100);
	buffer.copyToChannel(
		buffer.getChannelData(0).map(() => Math.random() - 0.5),
		0,
	);
	return new AudioBufferSourceNode(audio, { buffer });
}

function strike([frequency, delay, length]) {
	const start = audio.currentTime + delay;
	const source = frequency
		? new OscillatorNode(audio, { frequency })
		: brush(length);
	const muffle = new BiquadFilterNode(audio, { frequency: 2600 });
	const volume = new GainNode(audio, { gain: 0 });
	volume.gain.setValueAtTime(0, start);
	volume.gain.linearRampToValueAtTime(frequency ? 0.07 : 0.25, start + 0.008);
	volume.gain.exponentialRampToValueAtTime(0.001, start + length);
	source.connect(muffle).connect(volume).connect(audio.destination);
	source.start(start);
	source.stop(start + length);
}

export function sound(name) {
	if (choice.checked && audio?.state === "running")
		SOUNDS[name].forEach(strike);
}

// A browser allows sound only after a tap or a key.
function wake() {
	if (!choice.checked) return;
	audio ??= new AudioContext();
	audio.resume();
}
addEventListener("pointerup", wake);
addEventListener("keydown", wake);

choice.addEventListener("change", () => {
	wake();
	sound("tick");
});
