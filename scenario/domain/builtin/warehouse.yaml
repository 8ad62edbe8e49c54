version: 1
domain: warehouse
policy: You run inventory lookups and purchasing for the stock controller of a hardware wholesaler.
style: {list: LINES, total: COUNT, paging: page, page_size: 12, errors: code}

entities:
  supplier:
    called: [supplier, vendor]
    id: {field: VENDOR_NO, type: integer, pattern: "1#####"}
    name: NAME
    count: 5
    fields:
      NAME: {pattern: "{Anvil|Granby|Holloway|Northstar|Tarn|Westbrook} {Industrial|Trading|Supply}"}
      COUNTRY: {draw: country, phrase: "in {}", ask: ["what country is {} in"]}
      LEAD_DAYS: {min: 3, max: 40, called: lead time, unit: days, least: fastest, most: slowest, ask: ["how long does {} take to deliver"]}
  item:
    called: [item, product]
    id: {field: SKU, pattern: "??-#####"}
    name: DESCR
    known_as: ["the {}"]
    count: 16
    records:
      - {DESCR: claw hammer, GROUP: tools}
      - {DESCR: pipe wrench, GROUP: tools}
      - {DESCR: hacksaw, GROUP: tools}
      - {DESCR: spirit level, GROUP: tools}
      - {DESCR: tape measure, GROUP: tools}
      - {DESCR: ball valve, GROUP: plumbing}
      - {DESCR: check valve, GROUP: plumbing}
      - {DESCR: sink trap, GROUP: plumbing}
      - {DESCR: shower hose, GROUP: plumbing}
      - {DESCR: junction box, GROUP: electrical}
      - {DESCR: dimmer switch, GROUP: electrical}
      - {DESCR: extension cord, GROUP: electrical}
      - {DESCR: circuit breaker, GROUP: electrical}
      - {DESCR: hard hat, GROUP: safety}
      - {DESCR: face shield, GROUP: safety}
      - {DESCR: first aid kit, GROUP: safety}
      - {DESCR: reflective vest, GROUP: safety}
    fields:
      DESCR: {type: text, called: name}
      GROUP: {values: [tools, plumbing, electrical, safety], called: category, adjective: true, words: {tools: hand tool}}
      VENDOR_NO: {ref: supplier, called: supplier, phrase: "from {}", ask: ["who supplies {}"]}
      ON_HAND: {min: 30, max: 640, called: stock level, unit: units, sums: true, least: lowest-stocked, most: best-stocked, ask: ["how many of {} do we have"]}
      UNIT_COST: {type: money, min: 4, max: 28, step: 0.25, least: cheapest, most: most expensive, ask: ["what do we pay for {}"]}
      BIN: {pattern: "{A|B|C|D}-##", called: bin, phrase: "in bin {}", ask: ["which bin is {} in"], change: ["move {} to bin {value}"]}
  purchase_order:
    called: [purchase order, PO]
    id: {field: PO_NO, type: integer, pattern: "45######"}
    count: 10
    fields:
      SKU: {ref: item, called: item, phrase: "for {}", ask: ["what is {} for"]}
      QTY: {min: 20, max: 400, step: 10, called: quantity, unit: units, phrase: "for {}", sums: true, ask: ["how many units are on {}"]}
      NET_VALUE: {type: money, from: $QTY * $SKU.UNIT_COST, called: value, sums: true, least: smallest, most: largest, ask: ["how much is {} worth"]}
      STATUS: {values: [DRAFT, DRAFT, RELEASED, RELEASED, RECEIVED], adjective: true, words: {DRAFT: draft, RELEASED: released, RECEIVED: received}}
      DELIV_DATE: {type: date, min: 3, max: 30, called: delivery date, phrase: "for delivery on {}", ask: ["what's the delivery date on {}"], cases: [{when: {STATUS: RECEIVED}, min: -30, max: -1}]}

tools:
  VENDOR_GETLIST: {search: supplier, description: Vendor master list., params: [NAME, COUNTRY]}
  MATERIAL_GETLIST: {search: item, description: Material list with stock., params: {DESCR: , GROUP: , VENDOR_NO: , ON_HAND_MAX: {field: ON_HAND, match: max}}, show: [DESCR, GROUP, VENDOR_NO, ON_HAND]}
  MATERIAL_GETDETAIL: {get: item, description: Material detail with cost and bin.}
  MATERIAL_SETBIN: {update: item, description: Change storage bin., params: {BIN: {required: true}}}
  STOCK_POSTCOUNT: {update: item, description: Overwrite stock with a counted quantity., params: {ON_HAND: {required: true}}}
  STOCK_SCRAP:
    action: item
    description: Write off damaged units.
    say: ["write off {UNITS} of {}", "write off some stock of {}"]
    params: {UNITS: {min: 2, max: 25, called: quantity, unit: units}}
    needs: {ON_HAND: {min: $UNITS}}
    refusal: Quantity exceeds stock.
    add: {ON_HAND: -$UNITS}
  PO_GETLIST: {search: purchase_order, description: Purchase order list., params: [SKU, STATUS], order: DELIV_DATE}
  PO_CREATE: {create: purchase_order, description: Create a draft purchase order., say: ["draft a PO for {QTY} of {SKU}", "draft a purchase order"], params: [SKU, QTY, DELIV_DATE], set: {STATUS: DRAFT}}
  PO_CHANGE: {update: purchase_order, description: Change a draft., params: [QTY, DELIV_DATE], needs: {STATUS: DRAFT}}
  PO_RELEASE: {action: purchase_order, description: Release a draft to the vendor., say: ["release {}", "send {} to the supplier"], needs: {STATUS: DRAFT}, set: {STATUS: RELEASED}}
  PO_GOODSRECEIPT: {action: purchase_order, description: Receive a released order in full. Adds to stock., say: ["book in {}", "mark {} as received"], needs: {STATUS: RELEASED}, set: {STATUS: RECEIVED, DELIV_DATE: $today}, add: {SKU.ON_HAND: $QTY}}
  PO_DELETE: {delete: purchase_order, description: Delete a draft., say: ["delete {}"], needs: {STATUS: DRAFT}}
  IMPORT_GETRATES:
    lookup: import cost estimate
    description: Duty and pallet freight by country of origin.
    params: {COUNTRY: {draw: country, phrase: "from {}"}}
    returns:
      DUTY_PCT: {min: 1.5, max: 12, step: 0.5, called: duty on imports, unit: "%"}
      PALLET_RATE: {type: money, min: 140, max: 690, step: 5, called: cost to ship a pallet}

rules:
  - {confirm: STOCK_SCRAP, text: Confirm the item and quantity and get a yes before a write-off.}
  - {never: PO_RELEASE, when: {NET_VALUE: {min: 4000}}, text: "Never release a purchase order worth $4,000 or more. A director signs those."}
  - {after: PO_CREATE, tell: [PO_NO, NET_VALUE], text: "After creating a purchase order, give its number and value."}

knowledge:
  what does SKU stand for: It stands for stock keeping unit.
  what's safety stock: It is extra inventory held in case of late deliveries or high demand.
  what does FIFO mean: It means first in, first out, so that the oldest stock is used first.
  what is a cycle count: It is a regular count of a small part of the inventory.
