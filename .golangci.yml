version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - unconvert
    - unparam
    - wastedassign
  exclusions:
    presets:
      - std-error-handling
