site_name: My Book
use_directory_urls: false # so that links work from disk

theme:
  name: material
  font: false # the fonts ship with the site
  features: [navigation.footer]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Light }

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - toc: { permalink: true }
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences

plugins:
  - press:
      whole_site: true
      name: "blank" # readers' edits are saved under this, so keep it once the book is out

nav:
  - Home: index.md
  - pendulum.md
  - sources.md
