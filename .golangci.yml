version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - unconvert
    - unparam
    - wastedassign
  settings:
    staticcheck:
      dot-import-whitelist: # so that the generator reads like assembly
        - github.com/mmcloughlin/avo/build
        - github.com/mmcloughlin/avo/operand
  exclusions:
    presets:
      - std-error-handling
