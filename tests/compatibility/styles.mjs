/** The features that a style sheet uses, outside `@supports`. */

import { parse, walk } from "css-tree";

const FUNCTION_GROUPS = ["", "color.", "image.", "gradient.", "transform-function.", "basic-shape."];

export function selectorFeatures(text) {
  return [...text.matchAll(/:([a-z-]+)/g)].map(([, name]) => `css.selectors.${name}`);
}

export function styleUses(file, text) {
  const uses = [];
  walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    if (node.loc) uses.push({ file, line: node.loc.start.line, paths: pathsOf(node, this) });
  });
  return uses;
}

function pathsOf(node, { declaration, rule, function: within }) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "PseudoClassSelector":
    case "PseudoElementSelector": // `:is()` forgives what it does not know, and matches the rest
      return ["is", "where"].includes(within?.name) ? [] : [`css.selectors.${node.name}`];
    case "Rule":
    case "Raw": // the parser leaves a nested rule unread, unless it starts with `&`
      return rule && !declaration ? ["css.selectors.nesting"] : [];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return declaration ? [`css.properties.${declaration.property}.${node.name}`] : [];
    case "Function":
      return FUNCTION_GROUPS.map((group) => `css.types.${group}${node.name}`);
    case "Dimension":
      return [`css.types.length.${node.unit}`];
    default:
      return [];
  }
}
