// Prints each place where a script, style or template uses what a supported browser lacks.
// The arguments are the files. TypeScript says what a name in a script stands for.

const { readFileSync } = require("node:fs");
const data = require("@mdn/browser-compat-data");
const css = require("css-tree");
const ts = require("typescript");

const OLDEST = { safari: 16, safari_ios: 16, firefox: 128 };

/** What may be used, with all its values, although a supported browser lacks it. */
const DONE_WITHOUT = [
	// Nothing is lost but polish.
	"css.properties.align-content.safe",
	"css.properties.field-sizing",
	"css.properties.font-variant-emoji",
	"css.properties.scrollbar-width",
	"css.properties.text-wrap",
	// The browsers that lack these have no use for them.
	"css.properties.-webkit-tap-highlight-color",
	"css.properties.cursor",
	"css.properties.forced-color-adjust",
	"css.properties.resize",
	"html.global_attributes.autocapitalize",
	"html.global_attributes.autocorrect",
	"html.global_attributes.autofocus",
	// The styles give another form beside these.
	"css.properties.font-family.ui-monospace",
	"css.properties.text-size-adjust",
	"css.properties.user-select",
	"css.selectors.-webkit-meter-bar",
	"css.selectors.-webkit-meter-optimum-value",
	// The scripts look for these before they use them.
	"api.Navigator.share",
	"api.Navigator.wakeLock",
	"api.Notification",
	"api.PushManager",
	"api.PushSubscription",
	"api.ServiceWorkerRegistration.pushManager",
	"api.ServiceWorkerRegistration.showNotification",
	"api.WakeLock",
	// Only for a browser whose scripts are switched off.
	"css.at-rules.media.scripting",
];

const at = (path) => path.split(".").reduce((part, name) => part?.[name], data);

const isExcused = (path) =>
	DONE_WITHOUT.some((each) => `${path}.`.startsWith(`${each}.`));

function lacking(path) {
	const support = at(path)?.__compat?.support ?? {};
	const isIn = (oldest) => (each) =>
		!(each.prefix || each.alternative_name || each.flags) &&
		!(Number.parseFloat(each.version_removed) <= oldest) &&
		Number.parseFloat(String(each.version_added).replace("≤", "")) <= oldest;
	return Object.entries(OLDEST)
		.filter(
			([name, oldest]) =>
				support[name] && ![support[name]].flat().some(isIn(oldest)),
		)
		.map((browser) => browser.join(" "));
}

function check(file, line, path) {
	const browsers = lacking(path);
	if (browsers.length && !isExcused(path))
		console.log(`${file}:${line}: ${path} is not in ${browsers.join(", ")}`);
}

const CSS_FUNCTIONS = ["types", "types.color", "types.image", "types.gradient"];

function featuresOfStyle(node, { declaration, rule }) {
	switch (node.type) {
		case "Declaration":
			return [`properties.${node.property}`];
		case "Identifier":
			return [`properties.${declaration?.property}.${node.name}`];
		case "Operator":
			return declaration?.property === "content" && node.value === "/"
				? ["properties.content.alt_text"]
				: [];
		case "Function":
			return CSS_FUNCTIONS.map((group) => `${group}.${node.name}`);
		case "Dimension":
			return [`types.length.${node.unit}`];
		case "PseudoClassSelector":
		case "PseudoElementSelector":
			return [`selectors.${node.name}`];
		case "Atrule":
			return [`at-rules.${node.name}`, rule && "selectors.nesting"];
		case "NestingSelector":
			return ["selectors.nesting"];
		case "Feature":
			return [`at-rules.${node.kind}.${node.name}`];
		case "FeatureRange":
			return [`at-rules.${node.kind}.range_syntax`];
		default:
			return [];
	}
}

function checkStyle(file) {
	const tree = css.parse(readFileSync(file, "utf8"), { positions: true });
	css.walk(tree, function (node) {
		if (node.type === "Atrule" && node.name === "supports") return this.skip;
		for (const feature of featuresOfStyle(node, this))
			check(file, node.loc?.start.line, `css.${feature}`);
	});
}

function checkTemplate(file) {
	const text = readFileSync(file, "utf8").replace(/{[%{#].*?[%}#]}/g, " ");
	for (const tag of text.matchAll(/<([a-z]+)((?:"[^"]*"|[^">])*)>/g)) {
		const line = text.slice(0, tag.index).split("\n").length;
		const element = `html.elements.${tag[1]}`;
		check(file, line, element);
		for (const [, name] of tag[2].matchAll(/([a-z-]+)(?:="[^"]*")?/g))
			for (const owner of [element, "html.global_attributes"])
				check(file, line, `${owner}.${name}`);
	}
}

/** By a member's name, its path in each interface or built-in that has one. */
function membersByName() {
	const members = new Map();
	for (const group of ["api", "javascript.builtins"])
		for (const [owner, features] of Object.entries(at(group)))
			for (const name of Object.keys(features))
				members.set(name, [
					...(members.get(name) ?? []),
					`${group}.${owner}.${name}`,
				]);
	return members;
}

function checkScripts(files) {
	const options = { allowJs: true, target: ts.ScriptTarget.ESNext, types: [] };
	const program = ts.createProgram(files, options);
	const checker = program.getTypeChecker();
	const members = membersByName();
	const sources = files.map((file) => program.getSourceFile(file));
	const ownNames = new Set();

	function walk(node, visit) {
		visit(node);
		ts.forEachChild(node, (child) => void walk(child, visit));
	}

	const isBuiltIn = (symbol) =>
		symbol?.declarations?.some((each) =>
			program.isSourceFileDefaultLibrary(each.getSourceFile()),
		);

	function ancestry(type) {
		if (type.isUnionOrIntersection()) return type.types.flatMap(ancestry);
		const bases = (type.target ?? type).getBaseTypes() ?? [];
		const name = type.symbol?.name.replace(/^Readonly|Constructor$/, "");
		return [name, ...bases.flatMap(ancestry)];
	}

	function featuresOfMember(node) {
		const name = node.name.text;
		const type = checker
			.getTypeAtLocation(node.expression)
			.getNonNullableType();
		if (
			isBuiltIn(
				type.getProperty(name) ?? checker.getSymbolAtLocation(node.name),
			)
		) {
			const written = node.expression.getText();
			const owners = [written, ...ancestry(checker.getApparentType(type))];
			return owners
				.flatMap((owner) => [
					`api.${owner}.${name}`,
					`javascript.builtins.${owner}.${name}`,
				])
				.concat(`api.${written}.${name}_static`);
		}
		// Of an untyped value only a call is judged, and only if nothing by that name is supported.
		const named = members.get(name) ?? [];
		const isCall =
			node.parent.expression === node && ts.isCallExpression(node.parent);
		const isLacking = named.every(
			(path) => lacking(path).length && !isExcused(path),
		);
		return isCall && isLacking && !ownNames.has(name) ? named.slice(0, 1) : [];
	}

	function featuresOfScript(node) {
		if (ts.isPropertyAccessExpression(node)) return featuresOfMember(node);
		if (ts.isClassStaticBlockDeclaration(node))
			return ["javascript.classes.static.initialization_blocks"];
		if (ts.isImportAttributes(node))
			return ["javascript.statements.import.import_attributes"];
		if (ts.isRegularExpressionLiteral(node))
			return [
				/\(\?<[=!]/.test(node.text) &&
					"javascript.regular_expressions.lookbehind_assertion",
				/\/\w*v\w*$/.test(node.text) &&
					"javascript.builtins.RegExp.unicodeSets",
			].filter(Boolean);
		const isGlobal =
			ts.isIdentifier(node) &&
			node.parent.name !== node &&
			isBuiltIn(checker.getSymbolAtLocation(node));
		const groups = isGlobal ? ["api", "api.Window", "javascript.builtins"] : [];
		return groups.map((group) => `${group}.${node.text}`);
	}

	for (const source of sources)
		walk(source, (node) => {
			if (node.name && !ts.isPropertyAccessExpression(node))
				ownNames.add(node.name.text);
		});
	for (const [index, source] of sources.entries())
		walk(source, (node) => {
			for (const feature of new Set(featuresOfScript(node))) {
				const { line } = source.getLineAndCharacterOfPosition(node.getStart());
				check(files[index], line + 1, feature);
			}
		});
}

const ending = (end) =>
	process.argv.slice(2).filter((file) => file.endsWith(end));
checkScripts(ending(".js"));
ending(".css").forEach(checkStyle);
ending(".html").forEach(checkTemplate);
