// Swagger UI leaves some controls unnamed, and its scrolling boxes out of the keyboard's reach.

const NAMES = {
	".copy-to-clipboard > button": () => "Copy",
	".close-modal": () => "Close",
	".body-param__text": () => "Request body",
	"[data-param-name] :is(select, input)": (control) =>
		control.closest("[data-param-name]").dataset.paramName,
};
const root = document.getElementById("swagger-ui");

function mend() {
	for (const [selector, name] of Object.entries(NAMES)) {
		for (const control of root.querySelectorAll(selector)) {
			control.setAttribute("aria-label", name(control));
		}
	}
	for (const box of root.querySelectorAll("pre.microlight")) box.tabIndex = 0;
}

new MutationObserver(mend).observe(root, { childList: true, subtree: true });
