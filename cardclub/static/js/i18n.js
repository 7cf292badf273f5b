// Django's catalogue is a classic script, loaded by base.html before any module runs.
// Should it fail to arrive, the English text is used.

const catalogue = globalThis.django;

export const gettext = (text) => catalogue?.gettext(text) ?? text;

export const pgettext = (context, text) =>
	catalogue?.pgettext(context, text) ?? text;

export const ngettext = (singular, plural, count) =>
	catalogue?.ngettext(singular, plural, count) ??
	(count === 1 ? singular : plural);

/** Fill in each %(name)s or %(name)d. The result is text: never assign it to innerHTML. */
export const format = (text, values) =>
	text.replace(/%\((\w+)\)[sd]|%%/g, (_, name) =>
		name ? String(values[name]) : "%",
	);
