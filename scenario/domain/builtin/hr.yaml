version: 1
domain: hr
policy: You assist a people manager at Corvid Instruments in the company's HR system.
style: {list: workers, record: result, paging: page, page_size: 10, total: total_count, errors: plain}

entities:
  team:
    id: {field: team_code, pattern: "T-??#"}
    name: name
    known_as: ["the {} team"]
    count: 4
    fields:
      name: {type: text, values: [Design, Support, Firmware, Sales, Quality, Legal]}
      office: {draw: city, phrase: "in {}", ask: ["where is {} based"]}
      open_roles: {min: 0, max: 6, called: number of open roles, sums: true, ask: ["how many openings does {} have"]}
  employee:
    id: {field: employee_no, pattern: "E#####"}
    name: full_name
    count: 16
    twins: 2
    fields:
      full_name: {draw: person, called: name}
      team_code: {ref: team, called: team, phrase: "on {}", ask: ["which team is {} on"], change: ["move {} to {value}", "transfer {} to {value}"]}
      contract: {values: [full_time, full_time, part_time, temporary], called: contract type, adjective: true, words: {full_time: full-time, part_time: part-time}}
      salary: {type: money, min: 48000, max: 140000, step: 500, sums: true, least: lowest-paid, most: highest-paid, ask: ["how much does {} make"], cases: [{when: {contract: part_time}, min: 24000, max: 62000}]}
      hired_on: {type: date, min: -2600, max: -40, called: start date, least: longest-serving, most: newest, ask: ["when did {} start"]}
      vacation_days: {min: 6, max: 25, called: vacation balance, unit: days, ask: ["how many vacation days does {} have left"]}
  leave_request:
    called: [leave request, time-off request]
    id: {field: request_no, pattern: "LR-####"}
    count: 9
    fields:
      employee_no: {ref: employee, unique: true, called: employee, phrase: "for {}", ask: ["who is {} for"]}
      starts_on: {type: date, min: 4, max: 50, called: first day, phrase: "starting {}", ask: ["when does {} start"]}
      days: {min: 2, max: 10, called: length, unit: days, phrase: "for {}", sums: true, least: shortest, most: longest, ask: ["how many days is {}"]}
      status: {values: [pending, pending, pending, approved, denied], adjective: true}
  expense:
    called: [expense claim, expense]
    id: {field: claim_no, pattern: "EX-#####"}
    count: 10
    fields:
      employee_no: {ref: employee, called: employee, phrase: "from {}", ask: ["who submitted {}"]}
      category: {values: [travel, meals, training, equipment], adjective: true, words: {meals: meal}}
      amount: {type: money, min: 90, max: 1400, step: 0.01, sums: true, least: smallest, most: [largest, biggest], ask: ["how much is {}"], cases: [{when: {category: meals}, min: 14, max: 160}]}
      status: {values: [submitted, submitted, submitted, reimbursed, rejected], adjective: true, words: {submitted: open}}
      rejection_reason: {values: [no_receipt, over_limit, duplicate], quiet: true, cases: [{when: {status: [submitted, reimbursed]}, absent: true}]}

tools:
  hr_list_teams: {search: team, description: "Returns the teams that report to the signed-in manager, with each team's office and number of open roles.", params: [name], style: {list: teams, paging: none}}
  hr_search_directory:
    search: employee
    description: Searches the employee directory. Pay and vacation balances are confidential, and are returned only by hr_get_worker_profile.
    params: {name: full_name, team_code: , contract: }
    show: [full_name, team_code, contract, hired_on]
  hr_get_worker_profile: {get: employee, description: "Returns an employee's complete profile, including annual salary and remaining vacation days."}
  hr_transfer_worker: {update: employee, description: "Moves an employee to another team, effective today.", params: {team_code: {required: true}}}
  hr_grant_raise:
    action: employee
    description: Increases an employee's annual salary by a dollar amount, from the next payroll.
    say: ["give {} a raise", "give {} a {increase} raise"]
    params: {increase: {type: money, min: 1000, max: 6000, step: 250, called: amount, phrase: "of {}"}}
    add: {salary: $increase}
  hr_list_leave_requests: {search: leave_request, description: "Returns leave requests, ordered by their first day.", params: [employee_no, status], order: starts_on, style: {list: requests}}
  hr_file_leave_request: {create: leave_request, description: Files a leave request on an employee's behalf. It starts as pending., say: ["file a leave request", "put in a time-off request"], params: [employee_no, starts_on, days], set: {status: pending}}
  hr_approve_leave:
    action: leave_request
    description: Approves a pending leave request, and takes its days off the employee's balance.
    say: ["approve {}", "sign off on {}"]
    needs: {status: pending, employee_no.vacation_days: {min: $days}}
    set: {status: approved}
    add: {employee_no.vacation_days: -$days}
  hr_deny_leave: {action: leave_request, description: Denies a pending leave request. The employee is notified., say: ["deny {}", "turn down {}"], needs: {status: pending}, set: {status: denied}}
  hr_list_expense_claims: {search: expense, description: Returns expense claims that match every filter given., params: [employee_no, category, status], style: {list: claims}}
  hr_reimburse_claim: {action: expense, description: Approves a submitted expense claim and pays it out., say: ["reimburse {}", "pay out {}"], needs: {status: submitted}, set: {status: reimbursed}}
  hr_reject_claim:
    action: expense
    description: Rejects a submitted expense claim, with a reason that the employee will see.
    say: ["reject {}"]
    params:
      reason: {values: [no_receipt, over_limit, duplicate], phrase: "because {}", words: {no_receipt: there's no receipt, over_limit: it's over the limit, duplicate: it's a duplicate}}
    needs: {status: submitted}
    set: {status: rejected, rejection_reason: $reason}
  hr_get_market_pay:
    lookup: pay benchmark
    description: Returns what other employers pay for a role in a city.
    params:
      role: {type: text, values: [designer, technician, recruiter, product manager], phrase: "for a {}"}
      city: {draw: city, phrase: "in {}"}
    returns:
      median: {type: money, min: 58000, max: 98000, step: 500, called: median salary}
      top_quartile: {type: money, min: 102000, max: 135000, step: 500, called: top-quartile salary}

rules:
  - {confirm: [hr_grant_raise, hr_deny_leave], text: "Before you grant a raise or deny leave, repeat the details and get the manager's yes."}
  - never: hr_reimburse_claim
    when: {amount: {min: 1000}}
    text: Never reimburse a claim of $1,000 or more. Those go to Finance.
  - {after: hr_grant_raise, tell: salary, text: "After a raise, state the new salary."}

knowledge:
  what does FTE stand for: It stands for full-time equivalent.
  what's the difference between gross and net pay: Gross pay is before taxes and deductions, and net pay is what is left.
  what is a skip-level meeting: It is a meeting between an employee and their manager's manager.
  what's an exit interview for: It finds out why someone is leaving, and what the employer could improve.
