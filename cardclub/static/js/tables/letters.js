// Letter keys on any keyboard layout.

/**
 * The key in capitals. A letter of another script counts as the Latin one in its place.
 * @param {{ key: string, code: string }} event
 * @returns {string}
 */
export function keyOf({ key, code }) {
	const inItsPlace = /^Key([A-Z])$/.exec(code)?.[1];
	const isLatin = /^[\p{Script=Latin}\p{ASCII}]+$/u.test(key);
	return inItsPlace && !isLatin ? inItsPlace : key.toUpperCase();
}
