version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, misspell, nilerr, revive, unconvert]
  exclusions:
    presets: [std-error-handling]
  settings:
    # Imports run one way: cmd, server, env, usersim and reward, reader and scenario, internal.
    # Each rule lists all of this module that a folder may import.
    depguard:
      rules:
        grpc:
          files: ["!**/server/**", "!**/clients/**", "!**/proto/**", "!$test"]
          deny:
            - pkg: google.golang.org/grpc
        # The bottom layer. Only payoutpb, which the server and the clients share, knows the wire.
        internal:
          files: ["${config-path}/internal/**", "!${config-path}/internal/payout/payoutpb/**", "!$test"]
          list-mode: lax
          deny: &ours
            - pkg: github.com/wildgym/wildgym/
              desc: imports run one way; see .golangci.yml
          allow:
            - github.com/wildgym/wildgym/internal
        # The reader cannot grade, because it cannot see a scenario or its golden calls.
        reader:
          files: ["${config-path}/reader/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/wildgym/wildgym/reader
            - github.com/wildgym/wildgym/internal
        # Scenarios may use the English rules, but not the readers.
        scenario:
          files: ["${config-path}/scenario/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/wildgym/wildgym/scenario
            - github.com/wildgym/wildgym/reader/english
            - github.com/wildgym/wildgym/internal
        # The user and the reward know nothing of each other.
        usersim:
          files: ["${config-path}/usersim/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/wildgym/wildgym/usersim
            - github.com/wildgym/wildgym/reader
            - github.com/wildgym/wildgym/scenario
            - github.com/wildgym/wildgym/internal
        reward:
          files: ["${config-path}/reward/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/wildgym/wildgym/reward
            - github.com/wildgym/wildgym/reader
            - github.com/wildgym/wildgym/scenario
            - github.com/wildgym/wildgym/internal
        # An episode knows nothing of the wire.
        env:
          files: ["${config-path}/env/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/wildgym/wildgym/env
            - github.com/wildgym/wildgym/usersim
            - github.com/wildgym/wildgym/reward
            - github.com/wildgym/wildgym/reader
            - github.com/wildgym/wildgym/scenario
            - github.com/wildgym/wildgym/internal
        server:
          files: ["${config-path}/server/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/wildgym/wildgym/server
            - github.com/wildgym/wildgym/proto
            - github.com/wildgym/wildgym/env
            - github.com/wildgym/wildgym/usersim
            - github.com/wildgym/wildgym/reward
            - github.com/wildgym/wildgym/reader
            - github.com/wildgym/wildgym/scenario
            - github.com/wildgym/wildgym/internal
        # Clients and their tools reach an episode only over the wire.
        clients:
          files: ["${config-path}/clients/**", "!${config-path}/clients/tools/policy/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/wildgym/wildgym/clients
            - github.com/wildgym/wildgym/proto
            - github.com/wildgym/wildgym/internal
        # The probes may also use the English rules.
        probes:
          files: ["${config-path}/clients/tools/policy/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/wildgym/wildgym/clients
            - github.com/wildgym/wildgym/proto
            - github.com/wildgym/wildgym/reader/english
            - github.com/wildgym/wildgym/internal
formatters:
  enable: [gofmt]
