# Run .ci/setup, and then `.venv/bin/pre-commit install`. The hook runs CI's own lint stage.
repos:
  - repo: local
    hooks:
      - id: lint
        name: the linters, the types and the layers
        entry: .ci/run lint
        language: system
        pass_filenames: false
        files: \.(py|js|toml)$
