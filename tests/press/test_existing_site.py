"""The plugin in a MkDocs site that was there before it."""

import pytest

from tests.press.tiny_book import Folder, fence

OLD_PAGE = """\
Version 2.0
===========

It costs $5, or {{ price }}. ![A badge](https://example.org/badge.png) [Gone](gone.md)

```sh exec="on"
echo $((6 * 7))
```

```python exec="off"
print(7)
```

```pycon exec="on" source="console"
>>> print(8)
```
"""
NEW_PAGE = f"# Sums\n\n{fence('total = 2 + 3')}\n\nIt is {{{{ total }}}}. [Home](../index.md)\n"


@pytest.fixture(params=["mkdocs", "material"])
def site(request, tmp_path):
    site = Folder(tmp_path)
    site.write(
        "mkdocs.yml",
        "site_name: Mine\nsite_url: https://example.org/\n"
        f"theme: {request.param}\ndocs_dir: pages\nsite_dir: public\n"
        "markdown_extensions: [pymdownx.superfences]\nplugins: [search, markdown-exec]\n",
    )
    site.write("pages/index.md", OLD_PAGE)
    site.write("pages/guide/sums.md", NEW_PAGE)
    return site


def test_pages_that_do_not_use_it_are_left_alone(site):
    assert site.mkdocs("build").status == 0
    assert "add `press` to its plugins" in site.detcore("check").said
    site.edit("mkdocs.yml", "markdown-exec]", "markdown-exec, press]")
    ran = site.mkdocs("build")
    assert ran.status == 0, ran.said
    old, new = site.read("public/index.html"), site.read("public/guide/sums/index.html")
    assert "It costs $5, or {{ price }}." in old and "<p>42</p>" in old
    assert 'data-number="total" tabindex="0">5<' in new and "../../assets/shell.js" in new
    assert "<lastmod>" in site.read("public/sitemap.xml")
    assert "It is 5" in site.read("public/search/search_index.json")
    assert "PYTHON SOFTWARE FOUNDATION" in site.read("public/assets/licences.txt")

    assert site.detcore("check", "--update").status == 0
    site.edit("pages/guide/sums.md", "2 + 3", "2 + 4")
    assert "pages/guide/sums.md:7: total: 5 → 6" in site.detcore("check").said
    site.edit("pages/guide/sums.md", "It is", "All 12 make")
    assert "pages/guide/sums.md:7: A number is typed" in site.mkdocs("build").said


def test_its_own_files_and_folders_are_respected(site):
    site.edit("mkdocs.yml", "markdown-exec]", "markdown-exec, press]")
    assert "inside the site's folder" in site.detcore("build", "--zip", "public/a.zip").said
    site.write("pages/sw.js", "// mine")
    ran = site.detcore("build")
    assert ran.status == 1 and "needs the name sw.js" in ran.said
