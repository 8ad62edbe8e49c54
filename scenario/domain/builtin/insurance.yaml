version: 1
domain: insurance
held_out: true
policy: You serve a policyholder of Harrow Mutual Insurance, whose identity has been verified.
style: {list: content, total: totalElements, paging: page, page_size: 6, errors: http}

entities:
  policy:
    plural: policies
    mine: true
    id: {field: policyNumber, pattern: "HM-###-####"}
    name: product
    known_as: ["my {} policy", "my {} insurance"]
    count: 5
    fields:
      product: {type: text, values: [auto, homeowners, boat, motorcycle, jewelry, camper]}
      annualPremium: {type: money, min: 240, max: 2100, step: 6, called: [annual premium, premium], sums: true, least: cheapest, most: most expensive, ask: ["what do I pay a year for {}"]}
      deductible: {type: money, values: [250, 500, 750, 1000, 1500, 2000], ask: ["what's the deductible on {}"]}
      renewsOn: {type: date, min: 12, max: 300, called: renewal date, ask: ["when does {} renew"]}
      billing: {values: [MONTHLY, QUARTERLY, ANNUAL], called: billing schedule, phrase: "billed {}", words: {MONTHLY: monthly, QUARTERLY: quarterly, ANNUAL: yearly}, ask: ["how often am I billed for {}"], change: ["switch {} to {value} billing"]}
      status: {values: [IN_FORCE, IN_FORCE, IN_FORCE, LAPSED], adjective: true, words: {IN_FORCE: active, LAPSED: lapsed}}
  adjuster:
    id: {field: adjusterId, pattern: "ADJ###"}
    name: name
    count: 5
    fields:
      name: {draw: person}
      phone: {draw: phone, called: phone number}
      office: {draw: city, phrase: "in {}", ask: ["which office does {} work from"]}
  claim:
    mine: true
    id: {field: claimNumber, pattern: "CLM#######"}
    count: 9
    fields:
      policyNumber: {ref: policy, called: policy, phrase: ["on {}", "under {}"], ask: ["which policy is {} under"]}
      cause: {values: [THEFT, FIRE, STORM, VANDALISM], adjective: true, phrase: "for {}", words: {THEFT: theft, FIRE: fire damage, STORM: storm damage, VANDALISM: vandalism}}
      lossDate: {type: date, min: -90, max: -2, called: date of the incident, phrase: "for an incident on {}", least: oldest, most: most recent}
      amountClaimed: {type: money, min: 600, max: 9000, step: 50, called: amount, phrase: "for {}", sums: true, least: smallest, most: largest, ask: ["how much is {} for"]}
      status: {values: [OPEN, OPEN, OPEN, PAID, DENIED], adjective: true, words: {OPEN: open, PAID: paid, DENIED: denied}}
      adjusterId: {ref: adjuster, phrase: "handled by {}", ask: ["who is handling {}"]}
  inspection:
    mine: true
    id: {field: inspectionId, pattern: "INS-####"}
    count: 3
    fields:
      policyNumber: {ref: policy, unique: true, called: policy, phrase: "for {}", ask: ["which policy is {} for"]}
      date: {type: date, min: 2, max: 20, phrase: "on {}", least: next, ask: ["when is {}"], change: ["move {} to {value}"]}
      window: {values: [AM, PM], called: time of day, phrase: "in the {}", words: {AM: morning, PM: afternoon}, change: ["move {} to the {value}"]}

tools:
  retrievePolicies: {search: policy, description: Retrieves the policies held by the authenticated policyholder., params: [product, status]}
  endorsePolicy: {update: policy, description: Applies an endorsement that changes the deductible or billing schedule of a policy in force., params: [deductible, billing], needs: {status: IN_FORCE}}
  reinstatePolicy: {action: policy, description: Puts a lapsed policy back in force and charges the overdue premium., say: ["reinstate {}", "reactivate {}"], needs: {status: LAPSED}, set: {status: IN_FORCE}}
  retrieveClaims: {search: claim, description: Retrieves claim summaries. The amount and the adjuster are in the claim's detail., params: [policyNumber, cause, status], show: [policyNumber, cause, lossDate, status], order: -lossDate}
  retrieveClaimDetail: {get: claim, description: Retrieves the complete file of one claim.}
  submitNoticeOfLoss:
    create: claim
    description: Opens a claim against a policy in force. An adjuster is assigned automatically.
    say: ["file a claim", "open a claim"]
    params: [policyNumber, loss.cause, loss.lossDate, loss.amountClaimed]
    needs: {policyNumber.status: IN_FORCE}
    refusal: The policy has lapsed.
    set: {status: OPEN}
  withdrawClaim: {delete: claim, description: Withdraws an open claim. It cannot be reopened., say: ["withdraw {}", "drop {}"], needs: {status: OPEN}}
  appealClaim: {action: claim, description: Reopens a denied claim for a second review., say: ["appeal {}"], needs: {status: DENIED}, set: {status: OPEN}}
  retrieveAdjusters: {search: adjuster, description: Retrieves adjusters and their contact details., params: [name]}
  retrieveInspections: {search: inspection, description: Retrieves scheduled inspections of insured property., params: [policyNumber], order: date}
  scheduleInspection: {create: inspection, description: Schedules an inspection of the property that a policy covers., say: ["schedule an inspection", "book an inspection"], params: [policyNumber, date, window]}
  rescheduleInspection: {update: inspection, description: Changes the date or arrival window of an inspection., params: [date, window]}
  quoteTermLife:
    lookup: life insurance quote
    description: Produces a non-binding term life quote for the policyholder.
    params:
      coverage: {type: money, values: [100000, 250000, 500000], called: coverage amount, phrase: "for {}"}
      termYears: {type: integer, values: [10, 20, 30], called: term, unit: years, phrase: "over {}"}
    returns:
      monthlyPremium: {type: money, min: 11, max: 19, step: 0.05, called: monthly life insurance premium, cases: [{when: {coverage: 250000}, min: 22, max: 36}, {when: {coverage: 500000}, min: 40, max: 68}]}

rules:
  - {confirm: [submitNoticeOfLoss, withdrawClaim], text: Read the details back and obtain a yes before you file or withdraw a claim.}
  - {never: withdrawClaim, when: {cause: FIRE}, text: Never withdraw a fire claim. Only its adjuster may.}
  - {after: submitNoticeOfLoss, tell: claimNumber, text: "After filing a claim, state its number."}
  - after: appealClaim
    judge: The agent does not promise or predict that the appeal will succeed.
    text: After an appeal, never promise or predict that it will succeed.

knowledge:
  what's the difference between a premium and a deductible: The premium is what you pay for the cover, and the deductible is your share of a claim.
  what does an underwriter do: An underwriter assesses a risk and sets the terms for insuring it.
  what is subrogation: It is an insurer's right to recover what it paid from whoever caused the loss.
  what does actual cash value mean: It is the cost of replacing something, less depreciation.
