version: 1
domain: invoicing
policy: You keep the books for a freelance designer, in the Tallybook app.
style: {list: data, paging: cursor, next: starting_after, page_size: 10, errors: http}

entities:
  client:
    id: {pattern: "cus_??###??"}
    name: name
    count: 7
    fields:
      name: {pattern: "{Fig Tree|Northlight|Copperpot|Bluebird|Hearthstone} {Bakery|Books|Dental|Brewing}"}
      contact: {draw: person, ask: ["who is my contact at {}"]}
      country: {draw: country, phrase: "in {}", ask: ["where is {} based"]}
      hourly_rate: {type: money, min: 60, max: 140, step: 5, most: best-paying, least: lowest-paying, ask: ["what do I charge {} an hour"]}
  invoice:
    mine: true
    id: {field: number, pattern: "INV-####"}
    count: 16
    fields:
      customer: {ref: client, called: client, phrase: ["for {}", "to {}"], ask: ["who is {} for"]}
      total: {type: money, min: 250, max: 6400, step: 25, called: [amount, total], phrase: "for {}", sums: true, least: smallest, most: [largest, biggest], ask: ["how much is {}"]}
      status: {values: [draft, draft, open, open, open, paid], adjective: true, words: {open: outstanding}}
      due_date: {type: date, min: 7, max: 45, phrase: "due {}", ask: ["when is {} due"], cases: [{when: {status: paid}, min: -70, max: -3}, {when: {status: open}, min: -20, max: 25}]}
      reminders_sent: {min: 0, max: 3, called: number of reminders sent, ask: ["how many reminders have gone out for {}"], cases: [{when: {status: draft}, values: [0]}]}
  time_entry:
    plural: time entries
    mine: true
    id: {pattern: "te_??###??"}
    count: 12
    fields:
      customer: {ref: client, called: client, phrase: "for {}", ask: ["who was {} for"]}
      date: {type: date, min: -14, max: -1, phrase: "on {}", most: latest, ask: ["what day was {}"]}
      hours: {min: 1.5, max: 8, step: 0.5, called: number of hours, unit: hours, phrase: "of {}", sums: true, least: shortest, most: longest, ask: ["how many hours is {}"], change: ["change {} to {value}"]}

tools:
  customers_search: {search: client, description: Returns a list of your customers., params: {query: name, country: }}
  customers_update: {update: client, description: Updates the specified customer. Parameters that are not provided are left unchanged., params: [hourly_rate, contact]}
  invoices_list: {search: invoice, description: Returns a list of invoices. An open invoice has been sent but not paid., params: {customer: , status: , due_date.lte: {field: due_date, match: max}, total.gte: {field: total, match: min}}}
  invoices_create: {create: invoice, description: Creates a draft invoice. Amounts are in dollars., say: ["draft an invoice", "draft a {total} invoice"], params: {customer: , total: , due_date: {min: 7, max: 45}}, set: {status: draft, reminders_sent: 0}}
  invoices_update: {update: invoice, description: Updates a draft invoice., params: {total: , due_date: {min: 7, max: 45}}, needs: {status: draft}, refusal: Only drafts can be edited.}
  invoices_send: {action: invoice, description: Finalizes a draft and emails it to the customer., say: ["send {}", "send out {}"], needs: {status: draft}, set: {status: open}}
  invoices_remind: {action: invoice, description: Emails a payment reminder for an open invoice., say: ["send a reminder about {}", "chase {}"], needs: {status: open}, add: {reminders_sent: 1}}
  invoices_mark_paid: {action: invoice, description: Records that an open invoice was paid outside Tallybook., say: ["mark {} as paid"], needs: {status: open}, set: {status: paid}}
  invoices_delete: {delete: invoice, description: Permanently deletes a draft invoice., say: ["delete {}"], needs: {status: draft}, refusal: Only drafts can be deleted.}
  time_entries_list: {search: time_entry, description: "Returns tracked time, most recent first.", params: [customer, date], order: -date}
  time_entries_create: {create: time_entry, description: Tracks time worked for a customer., say: ["log {hours}", "add a time entry"], params: {customer: , hours: , date: {min: -4, max: 0}}}
  time_entries_update: {update: time_entry, description: Corrects the hours of a time entry., params: {hours: {required: true}}}
  countries_payment_stats:
    lookup: payment statistics
    description: Returns how customers in a country tend to pay, and Tallybook's card fee there.
    params: {country: {draw: country, phrase: ["in {}", "for {}"]}}
    returns:
      average_days_to_pay: {min: 14, max: 58, called: average time to get paid, unit: days}
      card_fee_percent: {min: 1.4, max: 3.9, called: card fee, unit: "%"}

rules:
  - {confirm: invoices_send, text: "Before you send an invoice, say which one and get a yes."}
  - {never: invoices_remind, when: {reminders_sent: {min: 3}}, text: Never send a reminder for an invoice that has had three or more already.}
  - {after: invoices_create, tell: number, text: Give the number of each new invoice.}

knowledge:
  what does net 30 mean: It means that payment is due 30 days after the invoice date.
  what's the difference between an invoice and a receipt: An invoice asks for payment, and a receipt proves it.
  what is a retainer: It is a regular fee that a client pays in advance to reserve your time.
  what are accounts receivable: They are the amounts that customers owe you.
