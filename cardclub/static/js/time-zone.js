// Tells the club this device's time zone: with the sign-up form, or later if it is not known.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const field = document.querySelector('input[name="time_zone"]');
const script = document.querySelector("script[data-zone-url]");

if (zone && field) field.value = zone;

const clubZone = document.querySelector("[data-guess-zone] #id_club-time_zone");
if (zone && clubZone instanceof HTMLSelectElement) {
	// The list leaves out some old names that browsers still report.
	if (![...clubZone.options].some((option) => option.value === zone))
		clubZone.add(new Option(zone, zone));
	clubZone.value = zone;
}

if (zone && script) {
	// So that saving the settings page does not put the old zone back.
	const select = document.querySelector('select[name="time_zone"]');
	if (select?.querySelector(`[value="${CSS.escape(zone)}"]`))
		select.value = zone;
	fetch(script.dataset.zoneUrl, {
		method: "POST",
		headers: { "X-CSRFToken": script.dataset.csrf },
		body: new URLSearchParams({ time_zone: zone }),
		keepalive: true,
	}).catch(() => {
		// The next page tries again.
	});
}
