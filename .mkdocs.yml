site_name: pcatheory
site_description: Principal component analysis without coordinates
site_dir: .site
use_directory_urls: false
strict: true
theme:
  name: readthedocs
  custom_dir: .mkdocs/theme
  highlightjs: false  # it would be fetched from outside
hooks:
  - .mkdocs/search_index.py
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: numpy
            filters: ["!^_"]
            members_order: source
            separate_signature: true
            show_bases: false
            show_root_toc_entry: false
            show_source: false
extra_css:
  - css/manual.css
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
nav:
  - index.md
  - Tutorials:
      - Learning and teaching: tutorials/coursework.md
      - Setting your own assignment: tutorials/instructors.md
      - Verifying a derivation: tutorials/derivations.md
      - Testing your own PCA: tutorials/maintainers.md
  - Mathematics:
      - concepts.md
      - glossary.md
      - theorems.md
      - analysis.md
      - relatives.md
      - metric.md
      - eigenfaces.md
      - hilbert.md
      - Conventions: conventions.md
  - Teaching:
      - course.md
      - teaching.md
      - sheets.md
      - grading.md
      - platforms.md
  - Reference:
      - reference.md
      - commands.md
      - exact.md
      - numeric.md
      - files.md
      - datasets.md
      - pictures.md
      - outputs.md
      - explain.md
      - documents.md
      - derivations.md
      - notation.md
      - kernel.md
      - The audit and the strategies: testing.md
      - languages.md
  - Functions and classes:
      - api/pcatheory.md
      - api/numeric.md
      - api/exact.md
      - api/sklearn.md
      - api/datasets.md
      - api/analysis.md
      - api/relatives.md
      - api/metric.md
      - api/hilbert.md
      - api/display.md
      - api/theorems.md
      - api/derivations.md
      - api/testing.md
      - api/course.md
      - api/judges.md
  - The project:
      - limits.md
      - figures.md
      - architecture.md
      - internals/metric.md
      - internals/hilbert.md
      - internals/assets.md
      - internals/numeric.md
      - internals/derivations.md
      - internals/documents.md
      - internals/instances.md
      - internals/audit.md
      - internals/exact.md
      - internals/course.md
      - internals/commands.md
      - internals/reading.md
      - contributing.md
