version: 1
domain: codehost
policy: You are a maintainer's assistant on Forgeyard, a code hosting service.
style: {paging: page, page_size: 10, list: items, total: total_count, errors: http}

entities:
  repo:
    called: [repo, repository]
    plural: [repos, repositories]
    id: {type: integer, pattern: "#######"}
    name: name
    known_as: ["{}", "the {} repo"]
    count: 5
    fields:
      name: {type: text, values: [tidepool, fastcsv, lanternd, mapstitch, quillbase, retrykit, shellfish]}
      language: {values: [Go, Python, Rust, TypeScript], adjective: true, ask: ["what is {} written in"]}
      stargazers_count: {min: 14, max: 5200, called: star count, unit: stars, sums: true, most: most starred, least: least starred, ask: ["how many stars does {} have"]}
  member:
    called: [teammate, team member]
    id: {type: integer, pattern: "######"}
    name: name
    count: 7
    twins: 1
    fields:
      name: {draw: person}
      login: {draw: username, called: username}
      role: {values: [admin, maintainer, contributor], phrase: "with the {} role"}
  issue:
    id: {field: number, type: integer, pattern: "###"}
    name: title
    known_as: ['the "{}" issue']
    count: 15
    fields:
      title: {pattern: "{Crash|Timeout|Memory leak|Wrong output|Slowdown} {on startup|on Windows|after upgrade|with large files}", phrase: "titled {}"}
      repo_id: {ref: repo, phrase: "in {}", ask: ["which repo is {} in"]}
      state: {values: [open, open, open, closed], adjective: true}
      priority: {values: [low, medium, high], phrase: "with {} priority", change: ["make {} {value} priority"]}
      assignee_id: {ref: member, phrase: "assigned to {}", ask: ["who is working on {}"], change: ["assign {} to {value}", "hand {} over to {value}"]}
      comments: {min: 0, max: 38, called: number of comments, sums: true, most: most discussed, ask: ["how many comments does {} have"]}
  pull:
    called: [pull request, PR]
    id: {field: number, type: integer, pattern: "1###"}
    name: title
    known_as: ['the "{}" PR']
    count: 10
    fields:
      title: {pattern: "{Refactor|Speed up|Document|Add tests for} {the parser|the cache|logging|config loading}"}
      repo_id: {ref: repo, phrase: "in {}", ask: ["which repo is {} in"]}
      author_id: {ref: member, phrase: ["by {}", "from {}"], ask: ["who opened {}"]}
      state: {values: [open, open, open, open, merged, closed], adjective: true}
      checks: {values: [passing, passing, failing], called: CI status, phrase: "with {} checks", ask: ["how are the checks on {}"], cases: [{when: {state: merged}, values: [passing]}]}
      approvals: {min: 0, max: 2, called: number of approvals, ask: ["how many approvals does {} have"]}
      changed_lines: {min: 4, max: 1400, called: number of changed lines, unit: lines, sums: true, least: smallest, most: biggest, ask: ["how many lines does {} change"]}

tools:
  repos_list_for_org: {search: repo, description: List organization repositories, params: [name, language]}
  orgs_list_members: {search: member, description: List organization members, params: [name, role]}
  issues_list: {search: issue, description: List issues across the organization's repositories, params: {q: title, repo: {field: repo_id, by_name: true}, state: , priority: , assignee_id: }}
  issues_create:
    create: issue
    description: Create an issue
    say: ["open an issue", "file a bug"]
    params: {repo: {field: repo_id, by_name: true}, title: {values: [Broken link in docs, Flaky login test, Changelog is missing, Nightly build fails]}, priority: {default: medium}, assignee_id: {required: false}}
    set: {state: open, comments: 0}
  issues_update: {update: issue, description: Update an issue's assignee or priority, params: {issue_number: number, assignee_id: , priority: }}
  issues_close: {action: issue, description: Close an issue, say: ["close {}"], params: {issue_number: number}, needs: {state: open}, set: {state: closed}}
  issues_reopen: {action: issue, description: Reopen a closed issue, say: ["reopen {}"], params: {issue_number: number}, needs: {state: closed}, set: {state: open}}
  pulls_list: {search: pull, description: "List pull requests, without checks, approvals or diff size", params: {q: title, repo: {field: repo_id, by_name: true}, author_id: , state: }, show: [title, repo_id, author_id, state]}
  pulls_get: {get: pull, description: Get a pull request, params: {pull_number: number}}
  pulls_approve: {action: pull, description: Submit an approving review, say: ["approve {}"], params: {pull_number: number}, needs: {state: open}, add: {approvals: 1}}
  pulls_merge: {action: pull, description: Merge a pull request, say: ["merge {}"], params: {pull_number: number}, needs: {state: open}, refusal: Pull request is not mergeable, set: {state: merged}}
  pulls_close: {action: pull, description: Close a pull request without merging, say: ["close {} without merging"], params: {pull_number: number}, needs: {state: open}, set: {state: closed}}
  repos_get_traffic:
    lookup: traffic report
    description: Get a repository's views and clones over the last 14 days
    params: {repo: {ref: repo, by_name: true, phrase: "for {}"}}
    returns:
      views: {min: 400, max: 9000, called: recent view count, ask: ["how many views did {repo} get lately"]}
      clones: {min: 12, max: 380, called: recent clone count, ask: ["how many times was {repo} cloned lately"]}

rules:
  - {confirm: pulls_close, text: Name the pull request and get a yes before you close it without merging.}
  - {never: pulls_merge, when: {checks: failing}, text: Never merge a pull request whose checks are failing.}
  - {after: issues_create, tell: number, text: Give the number of each issue that you open.}

knowledge:
  what's the difference between merge and rebase: A merge joins two histories with a new commit, and a rebase replays commits on a new base.
  what does LGTM mean: It means looks good to me.
  what is semantic versioning: Versions have major, minor and patch numbers, and a new major number signals a breaking change.
  what does git bisect do: It finds the commit that introduced a bug by binary search.
