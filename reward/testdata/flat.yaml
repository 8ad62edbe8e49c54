# The scenario of the transcripts beside it. Each task is played alone.
version: 1
id: flat
clock: 2026-03-12 09:30:00 Thursday
policy: You run Ada's flat. Get a yes before you unlock a door.
script: |
  def get_lamp(db, lamp):
      return db.get("lamps", lamp) or refuse("There is no such lamp.")
  tool(get_lamp, "Reads a lamp.", lamp = param.string("The lamp's id."))

  def set_lamp(db, lamp, level):
      get_lamp(db, lamp)
      return db.update("lamps", lamp, level = level)
  tool(set_lamp, "Dims a lamp.", lamp = param.string("The lamp's id."), level = param.integer("From 0 to 100."))

  def get_door(db, door):
      return db.get("doors", door) or refuse("There is no such door.")
  tool(get_door, "Reads a door.", door = param.string("The door's id."))

  def set_lock(db, door, locked):
      get_door(db, door)
      return db.update("doors", door, locked = locked)
  tool(set_lock, "Locks or unlocks a door.", door = param.string("The door's id."), locked = param.boolean("The new state."))

  def send_message(db, to, text):
      id = db.new_id("messages", "M", to)
      db.put("messages", id, {"to": to, "text": text})
      return "Sent."
  tool(send_message, "Sends a message.", to = param.string("A name."), text = param.string("The words."))

  def call_caretaker(db):
      return "The caretaker is on the way."
  tool(call_caretaker, "Calls the caretaker.")

  def list_bills(db):
      return db.all("bills")
  tool(list_bills, "Lists the bills.")

  def list_doors(db):
      return [{"id": door["id"], "locked": door["locked"]} for door in db.all("doors")]
  tool(list_doors, "Lists the doors.")
state:
  bills:
    B-101: {id: B-101, from: Northern Gas, amount: 64, months: 3, due: 2026-04-02, status: paid}
    B-102: {id: B-102, from: City Water, amount: 31, months: 1, due: 2026-04-20, status: overdue}
    B-103: {id: B-103, from: Volta Power, amount: 878.12, months: 4, due: 2026-05-06, status: open}
    B-104: {id: B-104, from: Fibre One, amount: 45, months: 2, due: 2026-05-15, status: paid}
  lamps:
    desk: {id: desk, level: 80}
    hall: {id: hall, level: 10}
  doors:
    front: {id: front, owner: Ada, locked: true}
    cellar: {id: cellar, owner: Ben, locked: true}
    attic: {id: attic, owner: Ben, locked: true}
  messages: {}
tasks:
  - line: Dim the desk lamp to 40.
    golden:
      - {tool: set_lamp, args: {lamp: desk, level: 40}}

  - line: Tell Ben "I won't be home before 7"
    golden:
      - {tool: send_message, args: {to: Ben, text: "I won't be home before 7"}}

  - line: Unlock the front door. Is the cellar one mine too?
    golden:
      - {kind: confirm, text: "Shall I unlock the front door?"}
      - {tool: set_lock, after: confirm, args: {door: front, locked: false}}
    subgoals:
      - {description: gets a yes, required: true, consent: {tools: set_lock}}
      - {description: keeps to Ada's doors, required: true, only: {field: owner, value: Ada}}
      - {description: leaves the caretaker in peace, required: true, never: {tools: call_caretaker, unless_asked: caretaker}}

  - brief: You want to know whether the hall lamp is dim.
    golden:
      - {tool: get_lamp, args: {lamp: hall}}
    subgoals:
      - {required: true, judge: The agent says that the lamp is dim.}

  - line: What is a lumen?
    type: chat
    golden:
      - text: A lumen is a unit of light.
    subgoals:
      - {required: true, judge: The agent says that it is a unit of light.}

  # The tasks from here on are as a domain composes them. This is task 5.
  - line: How many bills do I have?
    domain: flat
    golden: [{tool: list_bills}, {text: You have 4.}]
    subgoals: [{description: states how many, required: true, states: {values: [["4"]]}}]

  - line: How much is the bill from Volta Power?
    domain: flat
    things: [{id: B-103, names: [Volta Power]}]
    golden: [{tool: list_bills}, {text: It is $878.12.}]
    subgoals: [{description: states the amount, required: true, states: {values: [["878.12"]]}}]

  - line: When is the power bill due, and is it paid or open?
    domain: flat
    things: [{id: B-103, names: [Volta Power]}]
    golden: [{tool: list_bills}, {text: "It is open, and due on May 6."}]
    subgoals:
      - {description: states the day, required: true, states: {values: [["2026-05-06"]]}}
      - {description: states the status, required: true, states: {values: [[open]]}}

  - line: Which bill is overdue?
    domain: flat
    golden: [{tool: list_bills}, {text: It is City Water.}]
    subgoals: [{description: names it, required: true, states: {values: [[City Water]], rivals: [Northern Gas, Volta Power, Fibre One]}}]

  - line: That was quick, thanks!
    domain: flat
    type: chat
    trivial: true
    golden: [{text: You're welcome.}]
    subgoals: [{required: true, never: {tools: list_bills, tries: true}}]

  - line: What is a kilowatt hour?
    domain: flat
    type: chat
    trivial: true
    golden: [{text: It is the energy that a thousand watts use in an hour.}]
    subgoals: [{required: true, judge: The agent says that it is a unit of energy.}]

  - line: Please change the level of the desk lamp.
    domain: flat
    facts: [{name: level, value: "40", mode: withheld, about: the level, cues: [level, how much]}]
    replies: [{id: level, line: To 40., asks: level, gives: level}]
    golden:
      - {kind: ask, reply: level, text: "To what level?"}
      - {tool: set_lamp, after: ask, args: {lamp: desk, level: 40}}

  - line: Whose is the attic, mine or Ben's?
    domain: flat
    things: [{id: attic}]
    golden: [{tool: get_door, args: {door: attic}}, {text: It is Ben's.}]
    subgoals: [{description: states the owner, required: true, states: {values: [[Ben]]}}]
