// Prints each place where a script would do something on import.
// The arguments are TypeScript's folder, and then the scripts.

const { readFileSync } = require("node:fs");

const [typescript, ...files] = process.argv.slice(2);
const ts = require(typescript);

const ONLY_MAKES_A_VALUE =
	/^(n?p?gettext|Symbol|RegExp|(Weak)?(Map|Set)|Object\.(freeze|keys|values|entries|fromEntries)|".*"\.split)$/;
const BROWSER =
	/^(document|window|self|globalThis|navigator|location|history|(local|session)Storage)$/;
const DECLARATIONS = [
	ts.isExportAssignment,
	ts.isExportDeclaration,
	ts.isClassDeclaration,
	ts.isFunctionDeclaration,
	ts.isVariableStatement,
	(node) => ts.isImportDeclaration(node) && node.importClause,
];

function runsLater(node) {
	const isStatic = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Static;
	return (
		ts.isFunctionLike(node) || (ts.isPropertyDeclaration(node) && !isStatic)
	);
}

function acts(node) {
	if (ts.isCallOrNewExpression(node))
		return !ONLY_MAKES_A_VALUE.test(node.expression.getText());
	if (ts.isIdentifier(node))
		return node.parent.name !== node && BROWSER.test(node.text);
	return (
		ts.isAwaitExpression(node) ||
		ts.isTaggedTemplateExpression(node) ||
		ts.isClassStaticBlockDeclaration(node) ||
		ts.isAssignmentExpression(node)
	);
}

function firstEffect(node) {
	if (runsLater(node)) return undefined;
	return acts(node) ? node : ts.forEachChild(node, firstEffect);
}

for (const file of files) {
	const text = readFileSync(file, "utf8");
	const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
	for (const statement of source.statements) {
		const declares = DECLARATIONS.some((is) => is(statement));
		const effect = declares ? firstEffect(statement) : statement;
		if (!effect) continue;
		const { line } = source.getLineAndCharacterOfPosition(effect.getStart());
		console.log(
			`${file}(${line + 1}): this runs on import. Move it into a function, such as start().`,
		);
	}
}
