"""axe-core, and the other checks that every page must pass for every reader."""

from functools import cache
from pathlib import Path

from detcore.downloads import node_modules

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1366, "height": 800}

_RUN_AXE = """async (options) => {
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
  return violations.filter(({ impact }) => ["serious", "critical"].includes(impact)).flatMap(
    ({ id, nodes }) => nodes.slice(0, 3).map((at) => `${id}: ${at.html} ${at.failureSummary}`));
}"""


@cache
def _axe_script():
    return (node_modules(Path(__file__).with_name("axe")) / "axe-core/axe.min.js").read_text(
        encoding="utf-8"
    )


def serious_violations(page):
    """What axe finds in the light scheme, and then in the dark one, where only colours differ."""
    page.evaluate(_axe_script())
    light = page.evaluate(_RUN_AXE, {})
    page.add_style_tag(content="*, ::before, ::after { transition: none !important }")
    page.evaluate("document.body.dataset.mdColorScheme = 'slate'")
    dark = page.evaluate(_RUN_AXE, {"runOnly": ["color-contrast", "link-in-text-block"]})
    return light + [f"dark: {violation}" for violation in dark]


def sideways_scroll(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


# A link or a number within a sentence is exempt, and a tick box is pressed by its label.
_TOO_LOW = """(least) => [...document.querySelectorAll(
    "button, select, summary, input, a, [role=button], [data-drag], label[for^=__]"
  )].filter((part) => !part.matches("[data-number], .md-skip, .md-toggle, .md-overlay, .md-option"))
  .filter((part) => !(part.matches("a") && getComputedStyle(part).display.startsWith("inline")))
  .map((part) => /checkbox|radio|file/.test(part.type) ? part.labels[0] : part)
  .filter((part) => part.checkVisibility({ visibilityProperty: true }))
  .map((part) => [part.getBoundingClientRect().height, part.outerHTML.slice(0, 120)])
  .filter(([height]) => height < least - 0.1)"""


def too_low_for_a_finger(page):
    """The controls under 44 pixels high, those in the menu included."""
    page.evaluate("document.querySelector('#__drawer').checked = true")
    return page.evaluate(_TOO_LOW, 44)
