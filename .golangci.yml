version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  exclusions:
    rules:
      # A command's notes go to standard error, where a failed write has nowhere to be reported.
      - linters: [errcheck]
        source: "ErrOrStderr\\(\\)|os\\.Stderr"
      # The kernels' operations are dot-imported, so that a description reads as the kernel does.
      - linters: [revive, staticcheck]
        source: kernel/gen/machine
      # Converting a product to its own type keeps a compiler from fusing it with a sum. The linter knows that of float64, but not of a lane.
      - linters: [unconvert]
        source: "\\bL\\([^()]*\\*"
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
