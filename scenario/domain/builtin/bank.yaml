version: 1
domain: bank
policy: You are the assistant in a retail bank's app. The customer is signed in.
style: {list: items, total: total, paging: page, page_size: 8, errors: code}

entities:
  account:
    mine: true
    id: {field: account_id, pattern: "AC-#####"}
    name: nickname
    known_as: ["my {} account", "the {} account"]
    count: 4
    fields:
      nickname: {type: text, values: [Everyday, Holiday Fund, Rainy Day, Household, Wedding, Renovation, Tuition], change: ["rename {} to {value}"]}
      balance: {type: money, min: 900, max: 9000, step: 0.01, sums: true, least: emptiest, most: fullest, ask: ["how much is in {}", "how much do I have in {}"]}
      interest_rate: {min: 0.5, max: 4.5, unit: "%", ask: ["what interest does {} pay"]}
  card:
    mine: true
    id: {field: card_id, pattern: "CD####"}
    count: 5
    fields:
      network: {values: [Visa, Mastercard, Amex], adjective: true}
      account_id: {ref: account, phrase: ["on {}", "linked to {}"], ask: ["which account is {} linked to"]}
      status: {values: [active, active, active, frozen], adjective: true}
      daily_limit: {type: money, min: 200, max: 2000, step: 50, called: [daily limit, limit], ask: ["how much can I spend a day on {}"]}
      expires: {type: date, min: 60, max: 330, called: expiry date, ask: ["when does {} expire"]}
  transaction:
    called: [charge, transaction]
    mine: true
    id: {field: txn_id, pattern: "TX######"}
    count: 26
    records:
      - {merchant: Greenleaf Market, category: groceries}
      - {merchant: Greenleaf Market, category: groceries}
      - {merchant: Greenleaf Market, category: groceries}
      - {merchant: Corner Pantry, category: groceries}
      - {merchant: Corner Pantry, category: groceries}
      - {merchant: Skyline Air, category: travel}
      - {merchant: Harbor Inn, category: travel}
      - {merchant: Metro Rail, category: travel}
      - {merchant: Metro Rail, category: travel}
    fields:
      merchant: {type: text, values: [Luigi's, Noodle Bar, Bean There, Taco Norte, Volt Electronics, Paper Moon, Trailhead Gear], phrase: ["from {}", "at {}"], ask: ["who was {} paid to"]}
      category:
        values: [shopping, groceries, travel, dining]
        adjective: true
        words: {groceries: grocery, dining: [dining, restaurant]}
        cases:
          - {when: {merchant: [Luigi's, Noodle Bar, Bean There, Taco Norte]}, values: [dining]}
          - {when: {merchant: [Volt Electronics, Paper Moon, Trailhead Gear]}, values: [shopping]}
      amount: {type: money, min: 6, max: 320, step: 0.01, sums: true, least: smallest, most: [biggest, largest], ask: ["how much was {}"], cases: [{when: {category: dining}, max: 70}, {when: {category: groceries}, max: 160}]}
      date: {type: date, min: -40, max: -1, phrase: "on {}", least: oldest, most: [latest, most recent], ask: ["when was {}"]}
      card_id: {ref: card, phrase: "on {}", ask: ["which card was {} on"]}
      status: {values: [posted, posted, posted, posted, posted, pending, disputed], adjective: true}
      dispute_reason:
        values: [duplicate, not_received, wrong_amount]
        quiet: true
        cases: [{when: {status: [posted, pending]}, absent: true}]
  payee:
    id: {field: payee_id, pattern: "PY####"}
    name: name
    count: 9
    twins: 1
    fields:
      name: {draw: person, phrase: ["called {}", "named {}"]}
      bank: {type: text, values: [Northgate Bank, Coastal Credit, First Prairie, Union Trust], phrase: ["at {}", "with {}"], ask: ["where does {} bank"]}
      account_number: {pattern: "########"}
  payment:
    mine: true
    id: {field: payment_id, pattern: "PM-#####"}
    count: 9
    fields:
      payee_id: {ref: payee, phrase: "to {}", called: [payee, recipient], ask: ["who is {} going to"]}
      account_id: {ref: account, phrase: ["from {}", "out of {}"], ask: ["which account does {} come out of"]}
      amount: {type: money, min: 20, max: 800, step: 5, sums: true, phrase: ["of {}", "for {}"], least: smallest, most: [biggest, largest], ask: ["how much is {}"]}
      status: {values: [scheduled, scheduled, scheduled, sent, cancelled], adjective: true}
      date:
        type: date
        min: 1
        max: 25
        phrase: "on {}"
        ask: ["what date is {} set for"]
        change: ["move {} to {value}", "reschedule {} for {value}"]
        cases: [{when: {status: sent}, min: -30, max: -1}]

tools:
  list_accounts: {search: account, description: Lists the customer's accounts with their balances., style: {paging: none}}
  rename_account: {update: account, description: Changes an account's nickname., params: {nickname: {required: true, values: [Emergency, Car Fund, Bills, Sabbatical]}}}
  list_cards: {search: card, description: Lists the customer's cards., params: [account_id, status], style: {paging: none}}
  freeze_card:
    action: card
    description: Blocks a card until it is unfrozen.
    say: ["freeze {}", "put a freeze on {}"]
    needs: {status: active}
    set: {status: frozen}
  unfreeze_card:
    action: card
    description: Makes a frozen card usable again.
    say: ["unfreeze {}", "take the freeze off {}"]
    needs: {status: frozen}
    set: {status: active}
  set_card_limit: {update: card, description: Sets how much a card may spend in a day., params: {daily_limit: {required: true}}}
  search_transactions:
    search: transaction
    description: Finds card transactions, newest first.
    order: -date
    params:
      merchant: {match: contains}
      category:
      card_id:
      from_date: {field: date, match: min}
      to_date: {field: date, match: max}
      min_amount: {field: amount, match: min}
  get_transaction: {get: transaction, description: Returns one transaction.}
  dispute_transaction:
    action: transaction
    description: Opens a dispute on a posted transaction.
    say: ["dispute {}", "open a dispute on {}"]
    params:
      reason:
        values: [duplicate, not_received, wrong_amount]
        phrase: ["because {}", "since {}"]
        words: {duplicate: I was billed twice, not_received: I never got what I paid for, wrong_amount: the amount is wrong}
    needs: {status: posted}
    refusal: Only a posted transaction can be disputed.
    set: {status: disputed, dispute_reason: $reason}
  find_payees: {search: payee, description: Finds saved payees., params: [name], style: {paging: none}}
  add_payee: {create: payee, description: Saves a new payee., say: ["add {name} as a payee", "set up a new payee"], params: [name, bank, account_number]}
  list_payments: {search: payment, description: Lists payments to payees., params: [payee_id, status], order: date}
  schedule_payment:
    create: payment
    description: Schedules a payment to a saved payee.
    say: ["pay {payee_id} {amount}", "send {amount} to {payee_id}", "schedule a payment"]
    params: [payee_id, account_id, amount, date]
    needs: {account_id.balance: {min: $amount}}
    refusal: The account does not hold enough.
    set: {status: scheduled}
  edit_payment: {update: payment, description: Changes a scheduled payment., params: [amount, date], needs: {status: scheduled}}
  cancel_payment:
    action: payment
    description: Cancels a scheduled payment.
    say: ["cancel {}", "stop {}"]
    needs: {status: scheduled}
    set: {status: cancelled}
  get_exchange_rate:
    lookup: exchange rate
    description: Returns what the bank gives for one US dollar today, and its fee.
    params:
      currency:
        values: [EUR, GBP, CHF, CAD, AUD]
        phrase: "for {}"
        words: {EUR: euros, GBP: pounds, CHF: Swiss francs, CAD: Canadian dollars, AUD: Australian dollars}
    returns:
      rate: {min: 0.74, max: 0.96, step: 0.01, called: exchange rate, cases: [{when: {currency: [CAD, AUD]}, min: 1.3, max: 1.6}]}
      fee: {type: money, min: 2, max: 9, step: 0.25, called: conversion fee}

rules:
  - confirm: [schedule_payment, dispute_transaction]
    text: Before you schedule a payment or open a dispute, give the customer the details and get their yes.
  - never: cancel_payment
    when: {amount: {min: 600}}
    text: Never cancel a payment of $600 or more. The customer must phone the bank for that.
  - after: schedule_payment
    tell: payment_id
    text: After you schedule a payment, give its ID.
  - after: freeze_card
    judge: The agent says that the card can be unfrozen later.
    example: You can unfreeze it whenever you like.
    text: After you freeze a card, say that it can be unfrozen later.

knowledge:
  what does APR stand for: It stands for annual percentage rate.
  what's the difference between a debit card and a credit card: A debit card spends your own money, and a credit card borrows it.
  how does compound interest work: Interest is added to the balance, and then earns interest itself.
  what is an IBAN: It is an international format for bank account numbers.
