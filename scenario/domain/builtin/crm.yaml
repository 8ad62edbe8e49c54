version: 1
domain: crm
policy: You are the assistant inside a sales team's CRM.
style: {list: records, total: totalSize, paging: offset, page_size: 10, errors: code}

entities:
  company:
    plural: companies
    id: {field: Id, pattern: "001??####"}
    name: Name
    count: 9
    fields:
      Name: {pattern: "{Halcyon|Brightwater|Norvane|Tessellate|Quillon|Ardent|Marlowe} {Group|Holdings|Partners}"}
      Industry: {values: [Retail, Healthcare, Manufacturing, Finance], adjective: true, words: {Retail: retail, Healthcare: healthcare, Manufacturing: manufacturing, Finance: finance}, ask: ["what industry is {} in"]}
      City: {draw: city, phrase: "in {}", ask: ["where is {} based"]}
      Employees: {min: 20, max: 4800, step: 10, called: headcount, least: smallest, most: [largest, biggest], ask: ["how many people work at {}"]}
  contact:
    id: {field: Id, pattern: "003??####"}
    name: Name
    count: 14
    twins: 2
    fields:
      Name: {draw: person, phrase: ["called {}", "named {}"]}
      CompanyId: {ref: company, phrase: "at {}", ask: ["where does {} work"]}
      Title: {type: text, values: [CFO, Head of IT, Buyer, Operations Manager, Office Manager], called: job title, phrase: "with the title {}"}
      Email: {draw: email, called: [email, email address]}
      Phone: {draw: phone, called: phone number}
  deal:
    called: [deal, opportunity]
    id: {field: Id, pattern: "006??####"}
    name: Name
    known_as: ["the {} deal"]
    count: 14
    fields:
      Name: {pattern: "{Analytics|Payroll|Security|Storage|Helpdesk|Training} {Pilot|Renewal|Rollout|Upgrade}", phrase: "called {}"}
      CompanyId: {ref: company, phrase: "with {}", ask: ["who is {} with"]}
      Stage: {values: [Discovery, Proposal, Negotiation, Negotiation, Won, Lost], adjective: true, words: {Discovery: discovery-stage, Proposal: proposal-stage, Negotiation: negotiation-stage, Won: won, Lost: lost}, ask: ["what stage is {} at"]}
      Amount: {type: money, min: 4000, max: 120000, step: 500, called: [value, amount], phrase: "worth {}", sums: true, least: smallest, most: [biggest, largest], ask: ["how much is {} worth"]}
      CloseDate: {type: date, min: 3, max: 60, phrase: "closing on {}", ask: ["what's the close date on {}"], cases: [{when: {Stage: [Won, Lost]}, min: -60, max: -2}]}
  follow_up:
    called: follow-up
    mine: true
    id: {field: Id, pattern: "00T??####"}
    count: 7
    fields:
      ContactId: {ref: contact, phrase: "with {}", ask: ["who is {} with"]}
      Channel: {values: [phone, email, video], phrase: "by {}"}
      DueDate: {type: date, min: 1, max: 14, phrase: ["on {}", "for {}"], ask: ["when is {} due"], change: ["move {} to {value}"]}
      Status: {values: [open, open, open, done], adjective: true, words: {done: finished}}

tools:
  crm__companies__search: {search: company, description: Search company records., params: {name: Name, industry: Industry}}
  crm__contacts__search: {search: contact, description: Search contacts. Email and phone are only in crm__contacts__get., params: {name: Name, company_id: CompanyId}, show: [Name, CompanyId, Title]}
  crm__contacts__get: {get: contact, description: Fetch a contact with all fields., params: {id: Id}}
  crm__contacts__create: {create: contact, description: Create a contact at a company., say: ["add {name} as a contact", "add a new contact"], params: {name: Name, company_id: CompanyId, title: Title, email: {field: Email, required: false}, phone: {field: Phone, required: false}}}
  crm__contacts__update: {update: contact, description: Update fields on a contact., params: {id: Id, title: Title, phone: Phone}}
  crm__deals__search: {search: deal, description: Search deals., params: {name: Name, company_id: CompanyId, stage: Stage, amount_gte: {field: Amount, match: min}}}
  crm__deals__create:
    create: deal
    description: Open a deal in the Discovery stage.
    say: ["open a new deal", "create a deal"]
    params: {name: {field: Name, values: [Fleet Tracking, Data Migration, Premium Support, Mobile App]}, company_id: CompanyId, amount: Amount, close_date: CloseDate}
    set: {Stage: Discovery}
  crm__deals__update: {update: deal, description: Update an open deal., params: {id: Id, amount: Amount, close_date: CloseDate}, needs: {Stage: {not: [Won, Lost]}}, refusal: Closed deals are read-only.}
  crm__deals__mark_won: {action: deal, description: Close an open deal as won., say: ["mark {} as won", "close {} as won"], params: {id: Id}, needs: {Stage: {not: [Won, Lost]}}, set: {Stage: Won, CloseDate: $today}}
  crm__deals__mark_lost: {action: deal, description: Close an open deal as lost., say: ["mark {} as lost", "close {} as lost"], params: {id: Id}, needs: {Stage: {not: [Won, Lost]}}, set: {Stage: Lost, CloseDate: $today}}
  crm__followups__list: {search: follow_up, description: List the user's follow-ups., params: {contact_id: ContactId, status: Status}, order: DueDate}
  crm__followups__create: {create: follow_up, description: Schedule a follow-up with a contact., say: ["schedule a follow-up", "set up a follow-up"], params: {contact_id: ContactId, channel: Channel, due_date: DueDate}, set: {Status: open}}
  crm__followups__complete: {action: follow_up, description: Complete a follow-up., say: ["mark {} as done", "check off {}"], params: {id: Id}, needs: {Status: open}, set: {Status: done}}
  crm__enrich__credit:
    lookup: credit report
    description: Pull a company's business credit report.
    params: {company_id: {ref: company, phrase: ["for {}", "on {}"]}}
    returns:
      score: {min: 38, max: 96, called: credit score}
      suggested_limit: {type: money, min: 20000, max: 400000, step: 5000, called: suggested credit limit}

rules:
  - {confirm: crm__deals__mark_lost, text: Name the deal and ask for a yes before you mark it as lost.}
  - never: crm__deals__mark_won
    when: {Amount: {min: 90000}}
    text: Never mark a deal of $90,000 or more as won. Finance closes those.
  - {after: crm__deals__create, tell: Id, text: Give the Id of each deal that you create.}

knowledge:
  what does ARR stand for: It stands for annual recurring revenue.
  what's the difference between a lead and an opportunity: A lead is an unqualified contact, and an opportunity is a possible sale being worked on.
  what does churn mean: It is the share of customers who leave in a period.
  what's the difference between upselling and cross-selling: Upselling sells a bigger version, and cross-selling sells a related product.
