version: 1
domain: property
policy: You assist a property manager at Keystone Row Rentals.
style: {list: rows, total: row_count, paging: offset, page_size: 10}

entities:
  building:
    id: {field: bldg_id, type: integer, pattern: "###"}
    name: name
    count: 4
    fields:
      name: {type: text, values: [Alder Court, The Foundry, Linden House, Canal Lofts, Mercer Place, Orchard Flats]}
      city: {type: text, values: [Dayton, Toledo, Akron, Columbus], kind: ohio_city, phrase: "in {}", ask: ["what city is {} in"]}
      year_built: {min: 1924, max: 2019, called: construction year, least: oldest, most: newest, ask: ["when was {} built"]}
  apartment:
    called: [apartment, unit]
    id: {field: unit_id, type: integer, pattern: "#####"}
    name: number
    known_as: ["apartment {}", "unit {}"]
    count: 16
    fields:
      number: {pattern: "#{A|B|C|D}"}
      bldg_id: {ref: building, called: building, phrase: ["at {}", "in {}"], ask: ["which building is {} in"]}
      bedrooms: {min: 2, max: 4, called: number of bedrooms, unit: bedrooms, phrase: "with {}", ask: ["how many bedrooms does {} have"]}
      sqft: {min: 700, max: 980, step: 10, called: size, unit: square feet, least: smallest, most: largest, ask: ["how big is {}"], cases: [{when: {bedrooms: {min: 3}}, min: 1000, max: 1600}]}
      rent: {type: money, min: 950, max: 1500, step: 25, sums: true, least: cheapest, most: most expensive, ask: ["what does {} rent for"], cases: [{when: {bedrooms: {min: 3}}, min: 1400, max: 2400}]}
      rent_controlled: {type: boolean, values: [false, false, true], adjective: true, words: {"true": rent-controlled, "false": market-rate}}
  tenant:
    id: {field: tenant_id, type: integer, pattern: "######"}
    name: name
    count: 11
    twins: 1
    fields:
      name: {draw: person}
      unit_id: {ref: apartment, unique: true, called: apartment, phrase: "in {}", ask: ["which apartment is {} in"]}
      lease_end: {type: date, min: 15, max: 320, called: lease end date, ask: ["when is the lease up for {}"]}
      balance: {type: money, min: 400, max: 2400, step: 25, sums: true, ask: ["how much does {} owe"]}
      phone: {draw: phone, called: phone number}
  work_order:
    id: {field: wo_id, pattern: "WO#####"}
    count: 10
    fields:
      unit_id: {ref: apartment, called: apartment, phrase: "for {}", ask: ["which apartment is {} for"]}
      trade: {values: [plumbing, electrical, heating, painting], adjective: true, phrase: "for {} work"}
      priority: {values: [routine, routine, urgent], adjective: true, phrase: "marked {}", change: ["mark {} as {value}"]}
      status: {values: [open, open, closed], adjective: true}
      opened: {type: date, min: -35, max: -1, called: opening date, least: oldest, most: newest, ask: ["when was {} opened"]}

tools:
  bldg_lookup: {search: building, description: Buildings under management., params: [name, city], style: {paging: none}}
  unit_lookup: {search: apartment, description: Units. Rent is monthly., params: {number: , bldg_id: , bedrooms: , rent_max: {field: rent, match: max}}}
  unit_set_rent: {update: apartment, description: Set monthly rent., params: {rent: {required: true, min: 1300, max: 2000}}}
  tenant_lookup: {search: tenant, description: Tenant names and units., params: [name, unit_id], show: [name, unit_id]}
  tenant_file: {get: tenant, description: "Tenant's lease, balance and phone."}
  tenant_post_payment:
    action: tenant
    description: Post a payment against a tenant's balance. No overpayment.
    say: ["record a payment from {}", "post a {amount} payment from {}"]
    params: {amount: {type: money, min: 100, max: 400, step: 25, phrase: "for {}"}}
    needs: {balance: {min: $amount}}
    refusal: Amount exceeds balance.
    add: {balance: -$amount}
  tenant_renew_lease: {action: tenant, description: Extend a lease by 365 days., say: ["renew the lease for {}"], add: {lease_end: 365}}
  tenant_add_late_fee: {action: tenant, description: Add the $50 late fee to a balance., say: ["charge {} a late fee", "add a late fee for {}"], add: {balance: 50}}
  wo_lookup: {search: work_order, description: Work orders., params: [unit_id, trade, priority, status], order: -opened}
  wo_open: {create: work_order, description: Open a work order., say: ["open a work order", "put in a work order"], params: {unit_id: , trade: , priority: {default: routine}}, set: {status: open, opened: $today}}
  wo_set_priority: {update: work_order, description: Reprioritize an open work order., params: {priority: {required: true}}, needs: {status: open}}
  wo_close: {action: work_order, description: Close a work order., say: ["close {}", "close out {}"], needs: {status: open}, set: {status: closed}}
  market_rent:
    lookup: rental market report
    description: Median rent and vacancy in a city.
    params: {city: {type: text, values: [Dayton, Toledo, Akron, Columbus], kind: ohio_city, phrase: ["in {}", "for {}"]}}
    returns:
      median_rent: {type: money, min: 1050, max: 1750, step: 5}
      vacancy_pct: {min: 3.1, max: 9.4, called: vacancy rate, unit: "%"}

rules:
  - {confirm: [tenant_add_late_fee, tenant_renew_lease], text: Name the tenant and get a yes before you charge a late fee or renew a lease.}
  - {never: unit_set_rent, when: {rent_controlled: true}, text: Never change the rent of a rent-controlled unit.}
  - {after: tenant_post_payment, tell: balance, text: "After posting a payment, give the remaining balance."}

knowledge:
  what does prorated rent mean: It is rent charged only for the days of the month that the tenant has the home.
  what's a cap rate: It is a property's yearly net operating income divided by its price.
  what is a sublet: A tenant rents the home to someone else while the lease stays in their own name.
  what counts as normal wear and tear: It is the gradual aging that comes with ordinary use, such as faded paint.
