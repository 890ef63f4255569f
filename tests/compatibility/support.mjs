/** Which of the oldest supported browsers lack a feature, by MDN's compatibility data. */

import data from "@mdn/browser-compat-data" with { type: "json" };

/** Pyodide's own oldest. */
const OLDEST = { chrome: 112, firefox: 112, safari: 16.4 };

export const featureAt = (path) => path.split(".").reduce((node, key) => node?.[key], data);

/** A fault for each of these features that MDN knows, and that an oldest browser lacks. */
export function tooNew(paths) {
  return paths.flatMap((path) => {
    const support = featureAt(path)?.__compat?.support;
    if (!support) return [];
    const needs = Object.entries(OLDEST).flatMap(([browser, oldest]) => {
      const since = firstVersion(support[browser]);
      return since > oldest ? [`${browser} ${since === Infinity ? "(none)" : since}`] : [];
    });
    return needs.length ? [{ feature: path, needs: needs.join(", ") }] : [];
  });
}

function firstVersion(statements) {
  const plain = [statements].flat().filter((one) =>
    one.version_added && !one.flags && !one.prefix && !one.alternative_name
  );
  return Math.min(...plain.map((one) => parseFloat(one.version_added.replace("≤", ""))));
}
