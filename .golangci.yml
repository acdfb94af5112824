version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - gosec
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - musttag
    - nilerr
    - nilnesserr
    - nolintlint
    - nosprintfhostport
    - reassign
    - revive
    - sloglint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  settings:
    # Imports go one way: cmd -> handlers -> ai and storage -> game.
    depguard:
      rules:
        game:
          files: ["${base-path}/game/**", "!$test"]
          deny:
            - { pkg: kalah/ai, desc: game is the bottom layer }
            - { pkg: kalah/storage, desc: game is the bottom layer }
        game-does-no-io:
          files: ["${base-path}/game/**", "!${base-path}/game/service/**", "!$test"]
          deny:
            - { pkg: os, desc: game does no I/O }
            - { pkg: net, desc: game does no I/O }
            - { pkg: log, desc: game does no I/O }
        ai:
          files: ["${base-path}/ai/**"]
          deny:
            - { pkg: kalah/storage, desc: ai and storage do not know each other }
        storage:
          files: ["${base-path}/storage/**"]
          deny:
            - { pkg: kalah/ai, desc: ai and storage do not know each other }
        below-handlers:
          files: ["${base-path}/game/**", "${base-path}/ai/**", "${base-path}/storage/**"]
          deny:
            - { pkg: kalah/cmd, desc: imports only go down }
            - { pkg: kalah/handlers, desc: imports only go down }
            - { pkg: kalah/web, desc: imports only go down }
            - { pkg: github.com/labstack/echo, desc: routes belong in handlers }
        below-cmd:
          files: ["${base-path}/handlers/**", "${base-path}/web/**", "!$test"]
          deny:
            - { pkg: kalah/cmd, desc: imports only go down }
            - { pkg: go.etcd.io/bbolt, desc: only storage knows the database }
        use-cases:
          files: ["${base-path}/game/service/**"]
          deny:
            - { pkg: net/http, desc: use cases know no HTTP }
            - { pkg: github.com/labstack/echo, desc: use cases know no HTTP }
        web:
          files: ["${base-path}/web/**", "!$test"]
          deny:
            - { pkg: kalah/, desc: the client knows only the API }
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 40
    gosec:
      excludes:
        - G103 # the engine keeps its tables off the Go heap
        - G104 # errcheck reports these
        - G115 # packed boards and hash entries narrow integers on purpose
        - G304 # paths come from the operator's flags
        - G404 # play is seeded; ids and tokens use crypto/rand
        - G602 # guesses at bounds, and wrongly for fixed-size arrays
    nolintlint:
      require-explanation: true
      require-specific: true

  exclusions:
    generated: strict
    presets:
      - std-error-handling
    rules:
      # Tests and the benchmark start programs and call servers of their own.
      - path: (_test\.go|^cmd/(internal|tools/bench-service|kalah/kalahtest)/)
        linters: [gosec]
      - linters: [revive]
        text: 'exported method .*\.(String|Error|Unwrap) should have comment'

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [kalah]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
