version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, misspell, nilerr, revive, unconvert]
  exclusions:
    presets: [std-error-handling]
  settings:
    # Imports run one way: cmd, server, env, usersim and reward, scenario, internal.
    depguard:
      rules:
        grpc:
          files: ["!**/server/**", "!**/clients/**", "!**/proto/**", "!$test"]
          deny:
            - pkg: google.golang.org/grpc
        clients:
          files: ["**/clients/**", "!$test"]
          deny:
            - pkg: github.com/wildgym/wildgym/server
            - pkg: github.com/wildgym/wildgym/env
            - pkg: github.com/wildgym/wildgym/usersim
            - pkg: github.com/wildgym/wildgym/reward
            - pkg: github.com/wildgym/wildgym/scenario
        usersim:
          files: ["**/usersim/**", "!$test"]
          deny:
            - pkg: github.com/wildgym/wildgym/reward
        reward:
          files: ["**/reward/**", "!$test"]
          deny:
            - pkg: github.com/wildgym/wildgym/usersim
formatters:
  enable: [gofmt]
