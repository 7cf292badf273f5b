// What every page does: the turn count, dismissing messages, and asking before a grave step.

/** Show how many matches wait for this member, in the header and the tab's title. */
export function setTurnCount(count) {
	const link = document.querySelector(".turn-link");
	if (!link) return;
	link.hidden = count === 0;
	link.querySelector(".count").textContent = count;
	const title = document.title.replace(/^\(\d+\) /, "");
	document.title = count ? `(${count}) ${title}` : title;
}

// Assigned, not added, as this module runs twice where a page loads it under two addresses.
document.body.onclick = (event) => {
	event.target.closest("[data-dismiss]")?.closest(".message").remove();
};

document.body.onsubmit = (event) => {
	const question = event.target.dataset.confirm;
	if (question && !confirm(question)) event.preventDefault();
};
