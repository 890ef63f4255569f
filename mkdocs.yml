site_name: The Object Detection Handbook
site_description: How detectors find things in pictures, with every number computed by code that you can run.
copyright: Apache-2.0. The Thai edition is model-written and has not had a native speaker’s review.
use_directory_urls: false # so that links work from disk

theme:
  name: material
  custom_dir: overrides/theme
  font: false # the fonts ship with the site
  favicon: assets/logo.svg
  logo: assets/logo.svg
  features:
    - navigation.footer
    - navigation.sections
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Light }

extra:
  generator: false

extra_css:
  - assets/styles/handbook.css

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - tables
  - toc: { permalink: true, toc_depth: 2 }
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences

plugins:
  - handbook
  - autorefs: { resolve_closest: true }
  - mkdocstrings:
      handlers:
        python:
          options: { show_source: false, show_root_heading: true, heading_level: 3, separate_signature: true }
  - i18n:
      docs_structure: suffix
      reconfigure_search: false
      languages:
        - { locale: en, name: English, default: true }
        - locale: th
          name: ไทย
          site_name: คู่มือการตรวจจับวัตถุ
          site_description: ตัวตรวจจับหาวัตถุในภาพได้อย่างไร ทุกตัวเลขคำนวณจากโค้ดที่คุณรันเองได้
          copyright: เผยแพร่ภายใต้สัญญาอนุญาต Apache-2.0 · ข้อความภาษาไทยเขียนโดยโมเดลภาษา และยังไม่ผ่านการตรวจทานโดยเจ้าของภาษา
          nav_translations:
            Home: หน้าแรก
            The parts: ส่วนประกอบ
            Judging a detector: การวัดผลตัวตรวจจับ
            Going further: ก้าวต่อไป
            The families: ตระกูลของตัวตรวจจับ
            Workbench and games: ลงมือทำและเกม
            Look it up: ค้นคว้า
            Detectors: ตัวตรวจจับ
            For developers: สำหรับนักพัฒนา (ภาษาอังกฤษ)
            Reference: เอกสารอ้างอิง
            Contributing: ร่วมเขียน

nav:
  - Home: index.md
  - The parts:
      - chapters/01-what-is-where.md
      - chapters/02-boxes.md
      - chapters/03-iou.md
      - chapters/04-anchors.md
      - chapters/05-inside.md
      - chapters/06-suppression.md
  - Judging a detector:
      - chapters/07-right-or-wrong.md
      - chapters/08-threshold.md
      - chapters/09-average-precision.md
      - chapters/10-who-gets-missed.md
  - Going further:
      - chapters/11-training.md
      - chapters/12-speed.md
  - The families:
      - chapters/13-beyond-ssd.md
      - chapters/14-yolo.md
      - chapters/15-detr.md
      - chapters/16-by-name.md
      - chapters/17-choosing.md
  - Workbench and games:
      - workbench/photo.md
      - workbench/your-data.md
      - games/count-race.md
      - games/fewest-pixels.md
  - Look it up:
      - glossary.md
      - Detectors:
          - models/photo.md
          - models/street.md
          - models/street-yolo.md
          - models/street-rcnn.md
          - models/detr.md
          - models/owl-vit.md
      - teachers.md
      - sources.md
      - notices.md
  - For developers:
      - Reference:
          - reference/api.md
          - reference/detect.md
          - reference/train.md
          - reference/evaluate.md
          - reference/compare.md
          - reference/evaluation.md
          - reference/formats.md
          - reference/model-cards.md
          - reference/training.md
          - reference/speed.md
          - reference/architecture.md
      - Contributing:
          - contributing/index.md
          - contributing/syntax.md
          - contributing/languages.md
          - contributing/publishing.md
          - contributing/own-book.md
