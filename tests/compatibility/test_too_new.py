"""The check itself: `make lint` runs it on what the site ships."""

from tests.compatibility import too_new

REFUSED = {
    "static.ts": ("Object.groupBy([1], String);", "Object.groupBy"),
    "method.ts": (
        "const seen = new Set([1]);\nseen.union(seen);",
        ":2: javascript.builtins.Set.union",
    ),
    "typed.ts": ("new Uint8Array(1).toHex();", "Uint8Array.toHex"),
    "iterator.ts": ("new Map().keys().map(String);", "Iterator.map"),
    "inherited.ts": ("document.createElement('p').ariaLabel = '';", "Element.ariaLabel"),
    "global.ts": ("new Float16Array(1);", "Float16Array"),
    "window.ts": ("globalThis.requestIdleCallback(() => {});", "requestIdleCallback"),
    "browser.ts": ("URL.canParse('');", "URL.canParse_static"),
    "unpacked.ts": ("const { canParse } = URL;", "URL.canParse_static"),
    "event.ts": ("document.addEventListener('scrollend', () => {});", "scrollend"),
    "option.ts": ("document.body.focus({ focusVisible: true });", "focusVisible"),
    "selector.ts": ("document.querySelector('p:has(b)');", "selectors.has"),
    "pattern.ts": ("/(?i:a)/.test('');", "not ES2022"),
    "bundle.js": ("{ using file = open(); }", "not ES2022"),
    "guard.js": ("let said = () => 1;", "not ES5"),
    "selector.css": ("p:has(b) { color: red; }", "selectors.has"),
    "nested.css": ("p { & b { color: red; } }", "nesting"),
    "nested-plainly.css": ("p { .b { color: red; } }", "nesting"),
    "property.css": ("p { field-sizing: content; }", "field-sizing"),
    "value.css": ("p { grid-template-rows: subgrid; }", "subgrid"),
    "function.css": ("p { color: light-dark(red, blue); }", "light-dark"),
    "unit.css": ("p { height: 1lh; }", "length.lh"),
    "rule.css": ("@starting-style { p { opacity: 0; } }", "starting-style"),
}
ACCEPTED = {
    "old.ts": "[1].at(-1); /(?<=a)b/.test(''); new Uint8Array(1).findLast(Boolean);",
    "own.ts": "class Set { union() {} }\nnew Set().union();",
    "optional.ts": "URL.canParse?.('');",
    "supplied.ts": "Promise.withResolvers();",
    "guarded.css": "@supports selector(:has(*)) { p:has(b) { color: red; } }",
}


def test_it_refuses_what_is_newer_and_nothing_else(tmp_path):
    for name, code in ({name: code for name, (code, _) in REFUSED.items()} | ACCEPTED).items():
        (tmp_path / name).write_text(code + "\nexport {};" * name.endswith(".ts"), encoding="utf-8")

    faults = too_new(sorted(tmp_path.iterdir()))

    said = {
        name: " ".join(fault for fault in faults if f"{tmp_path.name}/{name}:" in fault)
        for name in [*REFUSED, *ACCEPTED]
    }
    assert [name for name, (_, feature) in REFUSED.items() if feature not in said[name]] == []
    assert [said[name] for name in ACCEPTED if said[name]] == []
