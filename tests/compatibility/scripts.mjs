/** The features that TypeScript uses. Types tell `list.at` from any other `at`. */

import { parse } from "acorn";
import ts from "typescript";
import { featureAt } from "./support.mjs";
import { selectorFeatures } from "./styles.mjs";

const OPTIONS = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowImportingTsExtensions: true,
  noEmit: true,
  types: [],
};

/** Gives `{ file, line, paths }` for each use, or `{ file, line, syntax }` for a pattern. */
export function* scriptUses(files) {
  const program = ts.createProgram(files, OPTIONS);
  const checker = program.getTypeChecker();
  const isBuiltIn = (symbol) =>
    symbol?.declarations?.some((one) => program.isSourceFileDefaultLibrary(one.getSourceFile()));

  /** The names under which MDN may list a member of this type: its own, and those it extends. */
  function ownersOf(type) {
    type = checker.getApparentType(checker.getNonNullableType(type));
    if (type.isUnionOrIntersection()) return type.types.flatMap(ownersOf);
    const bases = (type.target ?? type).getBaseTypes?.() ?? [];
    return [type.symbol?.name ?? "", ...bases.flatMap(ownersOf)];
  }

  function memberPaths(object, name) {
    const type = checker.getTypeAtLocation(object);
    const member = checker.getNonNullableType(checker.getApparentType(type)).getProperty(name);
    if (member && !isBuiltIn(member)) return [];
    const named = ts.isPropertyAccessExpression(object) ? object.name : object;
    const isGlobal = ts.isIdentifier(named) && isBuiltIn(checker.getSymbolAtLocation(named));
    const owners = [...isGlobal ? [named.text] : [], ...ownersOf(type)].map(mdnName);
    if (owners.includes("globalThis") || owners.includes("Window")) return globalPaths(name);
    return owners.flatMap((owner) => [
      `api.${owner}.${name}`,
      `api.${owner}.${name}_static`,
      `javascript.builtins.${owner}.${name}`,
      ...owner.endsWith("Array") && owner !== "Array" ? [`javascript.builtins.TypedArray.${name}`] : [],
      `javascript.builtins.Intl.${owner}.${name}`,
      ...owner === "WebAssembly" ? [`webassembly.api.${name}`, `webassembly.api.${name}_static`] : [],
    ]);
  }

  function pathsOf(node) {
    if (ts.isPropertyAccessExpression(node)) {
      const isOptional = ts.isCallExpression(node.parent) && node.parent.questionDotToken;
      return isOptional ? [] : memberPaths(node.expression, node.name.text);
    }
    if (ts.isElementAccessExpression(node) && ts.isStringLiteral(node.argumentExpression)) {
      return memberPaths(node.expression, node.argumentExpression.text);
    }
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      const object = node.parent.parent.initializer ?? node.parent;
      return memberPaths(object, (node.propertyName ?? node.name).text);
    }
    if (ts.isIdentifier(node) && node.parent.name !== node) {
      return isBuiltIn(checker.getSymbolAtLocation(node)) ? globalPaths(node.text) : [];
    }
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) return callPaths(node);
    return ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)
      ? selectorFeatures(node.text)
      : [];
  }

  /** The event that a call listens for, and the options that it is given. */
  function callPaths(call) {
    const [first] = call.arguments ?? [];
    const { expression: callee } = call;
    if (/addEventListener$/.test(callee.getText()) && first && ts.isStringLiteral(first)) {
      const event = `${first.text}_event`;
      return ts.isIdentifier(callee) ? globalPaths(event) : memberPaths(callee.expression, event);
    }
    const called = pathsOf(callee).map((path) =>
      ts.isNewExpression(call) ? `${path}.${callee.getText()}` : path
    );
    const options = (call.arguments ?? []).filter(ts.isObjectLiteralExpression)
      .flatMap(({ properties }) => properties.flatMap(({ name }) => name?.text ?? []));
    return called.flatMap((path) => options.map((name) => `${path}.options_${name}_parameter`));
  }

  function* usesIn(node, source) {
    if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
    const { line } = source.getLineAndCharacterOfPosition(node.getStart(source));
    const place = { file: source.fileName, line: line + 1 };
    // The bundler rewrites newer syntax, but it can do nothing for a pattern.
    if (ts.isRegularExpressionLiteral(node)) yield { ...place, syntax: syntaxFault(node.text) };
    else yield { ...place, paths: pathsOf(node).filter(featureAt) };
    for (const child of node.getChildren(source)) yield* usesIn(child, source);
  }

  for (const source of files.map(program.getSourceFile)) yield* usesIn(source, source);
}

/** The oldest browsers parse all of ES2022, and that is the last edition of which this is true. */
export function syntaxFault(code, ecmaVersion = 2022) {
  try {
    parse(code, { ecmaVersion });
  } catch (error) {
    return `${error.message}: not ES${ecmaVersion}`;
  }
}

const globalPaths = (name) => ["api", "api.Window", "javascript.builtins"].map((at) => `${at}.${name}`);

const mdnName = (type) =>
  type.replace(/^Readonly|Constructor$/g, "").replace(/^\w*Iterator(Object)?$/, "Iterator");
