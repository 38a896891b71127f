version: "2"
run:
  build-tags: [e2e]
linters:
  enable: [errorlint, ineffassign, misspell, nolintlint, predeclared, revive, unconvert, unparam, wastedassign]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
