# `make docs` builds the manual into site/. docs/hooks.py adds the pages from outside docs/.
site_name: msa-debias
site_description: Debias and audit language models.
# Links then name their files, so the site can also be read from a disk.
use_directory_urls: false
exclude_docs: |
  *.py
  __pycache__/
watch: [README.md, CHANGELOG.md, src]

nav:
  - Home: README.md
  - Tutorials:
      - tutorial-tables.md
      - tutorial-resumes.md
  - How to:
      - guide.md
      - audits.md
      - people.md
      - hosted.md
      - extending.md
  - Background:
      - methods.md
      - measures.md
  - Findings:
      - results.md
      - deciding.md
      - replications.md
      - speed.md
  - Look up:
      - reference.md
      - settings.md
      - api.md
      - CHANGELOG.md

# A strict build fails on each of these, as it does on a link to a missing page.
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: readthedocs
  highlightjs: false

hooks: [docs/hooks.py]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            # Griffe does not take a named tuple's fields for its arguments.
            docstring_options: {warn_unknown_params: false, warn_missing_types: false}
            extensions: ["docs/hooks.py:ExamplesAsCode"]
            members_order: source
            separate_signature: true
            show_root_heading: true
            show_root_full_path: false
            show_source: false

markdown_extensions:
  - pymdownx.arithmatex: {generic: true}
  - pymdownx.highlight: {noclasses: true}
  - pymdownx.superfences
  - toc:
      permalink: true
      # Headings get the anchors that GitHub gives them.
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}

extra_javascript:
  - https://cdn.jsdelivr.net/npm/mathjax@3.2.2/es5/tex-chtml.js
