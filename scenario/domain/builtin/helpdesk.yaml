version: 1
domain: helpdesk
policy: You assist the lead of an IT service desk.
style: {list: result, record: result, paging: offset, page_size: 10, errors: http}

entities:
  technician:
    called: [technician, tech]
    id: {field: sys_id, pattern: uuid}
    name: name
    count: 5
    fields:
      name: {draw: person}
      shift: {values: [day, evening, night], phrase: "on the {} shift", ask: ["which shift does {} work"], change: ["put {} on the {value} shift"]}
      extension: {pattern: "4###"}
  ticket:
    called: [ticket, incident]
    id: {field: number, pattern: "INC00#####"}
    count: 18
    records:
      - {short_description: VPN keeps dropping, category: network}
      - {short_description: No Wi-Fi in the boardroom, category: network}
      - {short_description: Shared drive is slow, category: network}
      - {short_description: Guest network is down, category: network}
      - {short_description: Laptop will not charge, category: hardware}
      - {short_description: Monitor flickers, category: hardware}
      - {short_description: Printer jams, category: hardware}
      - {short_description: Dock not detected, category: hardware}
      - {short_description: Webcam shows black, category: hardware}
      - {short_description: Keyboard keys stick, category: hardware}
      - {short_description: Calendar will not sync, category: software}
      - {short_description: Spreadsheet crashes, category: software}
      - {short_description: License has expired, category: software}
      - {short_description: Update is stuck, category: software}
      - {short_description: Locked out of payroll, category: security}
      - {short_description: Suspicious email, category: security}
      - {short_description: Lost security key, category: security}
      - {short_description: Unknown login alert, category: security}
      - {short_description: Badge was stolen, category: security}
    name: short_description
    known_as: ['the "{}" ticket']
    fields:
      short_description: {type: text, called: subject, phrase: "titled {}"}
      category: {values: [network, hardware, software, security], adjective: true, phrase: "under {}"}
      urgency: {values: [low, normal, normal, critical], phrase: "with {} urgency", ask: ["how urgent is {}"]}
      state: {values: [open, open, open, on_hold, resolved], called: status, adjective: true, words: {on_hold: on-hold}}
      assigned_to: {ref: technician, called: assignee, phrase: "assigned to {}", ask: ["who has {}"], change: ["reassign {} to {value}", "give {} to {value}"]}
      opened_on: {type: date, min: -28, max: -1, called: opening date, least: oldest, most: newest, ask: ["when did {} come in"]}
      minutes_worked: {min: 10, max: 240, step: 5, called: time logged, unit: minutes, sums: true, ask: ["how much time is logged on {}"]}
  device:
    called: [loaner, loaner device]
    id: {field: asset_tag, pattern: "AT-####"}
    count: 8
    fields:
      type: {values: [laptop, tablet, phone], adjective: true}
      status: {values: [available, checked_out], adjective: true, words: {checked_out: borrowed}}
      borrower: {draw: person, phrase: "lent to {}", ask: ["who has {}"], cases: [{when: {status: available}, absent: true}]}
      purchased_on: {type: date, min: -1400, max: -90, called: purchase date, least: oldest, most: newest, ask: ["when did we buy {}"]}

tools:
  itsm-find-technicians: {search: technician, description: Query the technician table., params: [name, shift]}
  itsm-set-shift: {update: technician, description: Patch a technician's shift., params: {shift: {required: true}}}
  itsm-find-incidents: {search: ticket, description: Query the incident table. Filters are ANDed., params: {text: short_description, category: , urgency: , state: , assigned_to: }, show: [short_description, category, urgency, state, assigned_to]}
  itsm-read-incident: {get: ticket, description: "Read one incident, including its opening date and the time worked."}
  itsm-raise-incident:
    create: ticket
    description: Insert an incident.
    say: ["open a ticket", "raise an incident"]
    params: {short_description: {values: [Meeting room screen is frozen, Cannot open attachments, Scanner is offline, Calls keep cutting out]}, category: {values: [network, hardware, software]}, urgency: {default: normal}, assigned_to: }
    set: {state: open, opened_on: $today, minutes_worked: 0}
  itsm-patch-incident: {update: ticket, description: Patch the urgency or assignee of an unresolved incident., params: [urgency, assigned_to], needs: {state: {not: resolved}}}
  itsm-log-time:
    action: ticket
    description: Add minutes to the time worked on an incident.
    say: ["log {minutes} on {}", "add a time entry to {}"]
    params: {minutes: {min: 15, max: 90, step: 15, called: duration, unit: minutes}}
    add: {minutes_worked: $minutes}
  itsm-hold-incident: {action: ticket, description: Put an open incident on hold., say: ["put {} on hold", "pause {}"], needs: {state: open}, set: {state: on_hold}}
  itsm-resolve-incident: {action: ticket, description: Resolve an incident and notify the caller., say: ["resolve {}", "mark {} as resolved"], needs: {state: {not: resolved}}, set: {state: resolved}}
  itsm-find-loaners: {search: device, description: Query the pool of loaner devices., params: {type: , status: , borrower: {match: contains}}}
  itsm-check-out-loaner: {action: device, description: Lend an available device to someone., say: ["lend {} to {borrower}", "check out {}"], params: {borrower: {draw: person, phrase: "to {}"}}, needs: {status: available}, set: {status: checked_out}}
  itsm-check-in-loaner: {action: device, description: Take a device back into the pool., say: ["check {} back in", "mark {} as returned"], needs: {status: checked_out}, set: {status: available, borrower: null}}
  itsm-service-uptime:
    lookup: uptime report
    description: A service's availability over the last 30 days.
    params: {service: {values: [email, vpn, payroll, intranet], phrase: "for {}", words: {vpn: the VPN, intranet: the intranet}}}
    returns:
      uptime_percent: {min: 98.2, max: 99.9, called: uptime, unit: "%"}
      outages: {min: 2, max: 7, called: number of outages, ask: ["how many outages has {service} had lately"]}

rules:
  - {confirm: itsm-resolve-incident, text: "Resolving emails the caller, so say which incident and get a yes first."}
  - {never: itsm-hold-incident, when: {category: security}, text: Never put a security incident on hold.}
  - {after: itsm-raise-incident, tell: number, text: Quote the number of each incident that you raise.}

knowledge:
  what is phishing: It is a message that poses as someone trusted in order to steal information.
  what does MTTR stand for: It stands for mean time to repair, or to resolve.
  what does DNS do: It turns names of sites and machines into IP addresses.
  what's the difference between an incident and a problem: An incident is one disruption, and a problem is its underlying cause.
