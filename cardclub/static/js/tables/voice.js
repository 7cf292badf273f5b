// The browser's voice. It finishes its sentence, and then says only what is still true.

/** @typedef {"news" | "turn" | "tip"} Topic */

/** @type {Topic[]} */
const IN_ORDER = ["news", "turn", "tip"];
/** A phone that locks in the middle of a sentence may never report its end. */
const LONGEST_MS = 12000;

/** With a region, as some phones find no voice for a bare language. */
function language() {
	const { lang } = document.documentElement;
	const own = navigator.languages.find((tag) => tag.startsWith(`${lang}-`));
	return own ?? `${lang}-${new Intl.Locale(lang).maximize().region}`;
}

export class Voice {
	/** @type {Map<Topic, string>} */
	#waiting = new Map();
	/** @type {{ topic: Topic, since: number, utterance: SpeechSynthesisUtterance } | null} */
	#current = null;
	#hasSpoken = false;
	#onStart;

	/** @param {(topic: Topic, text: string) => void} onStart */
	constructor(onStart) {
		this.#onStart = onStart;
	}

	/**
	 * Each text replaces the one that waits on its topic. An empty one only drops that.
	 * @param {Partial<Record<Topic, string>>} texts
	 */
	say(texts) {
		for (const topic of IN_ORDER) {
			const text = texts[topic];
			if (text) this.#waiting.set(topic, text);
			else if (text === "") this.#waiting.delete(topic);
		}
		const current = this.#current;
		const givesWay = current?.topic === "tip" && texts.news;
		if (givesWay || (current && Date.now() - current.since > LONGEST_MS))
			this.#interrupt();
		if (!this.#current) this.#next();
	}

	hush() {
		this.#waiting.clear();
		this.#interrupt();
	}

	/**
	 * Call it from a tap. iOS drops a page's speech, and reports nothing, until some has begun in one.
	 * @param {string} turn to say if nothing has been heard yet
	 */
	wake(turn) {
		if (this.#hasSpoken) return;
		this.#interrupt();
		speechSynthesis.speak(new SpeechSynthesisUtterance(""));
		this.say({ news: "", turn });
	}

	#interrupt() {
		if (!this.#current) return;
		this.#current = null;
		speechSynthesis.cancel();
	}

	#next() {
		const topic = IN_ORDER.find((each) => this.#waiting.has(each));
		if (!topic) return;
		const utterance = new SpeechSynthesisUtterance(this.#waiting.get(topic));
		this.#waiting.delete(topic);
		utterance.lang = language();
		utterance.onstart = () => {
			this.#hasSpoken = true;
			this.#onStart(topic, utterance.text);
		};
		utterance.onend = utterance.onerror = () => {
			if (this.#current?.utterance !== utterance) return;
			this.#current = null;
			this.#next();
		};
		this.#current = { topic, since: Date.now(), utterance };
		speechSynthesis.speak(utterance);
	}
}
