# A scenario small enough for a 135M model on a CPU: one write, then one read.
version: 1
id: lamps
state:
  lamps:
    L1: {id: L1, lit: false}
    L2: {id: L2, lit: false, watts: 40}
script: |
  def switch_on(db, lamp):
      db.get("lamps", lamp) or refuse("No such lamp: " + lamp)
      return db.update("lamps", lamp, lit = True)

  def get_lamp(db, lamp):
      return db.get("lamps", lamp) or refuse("No such lamp: " + lamp)

  tool(switch_on, "Switch a lamp on.", lamp = param.string("Its id."))
  tool(get_lamp, "Look a lamp up.", lamp = param.string("Its id."))
tasks:
  - type: single
    line: Switch lamp L1 on.
    golden:
      - {id: switch, kind: call, tool: switch_on, args: {lamp: L1}}
      - {id: say, kind: answer, after: [switch], text: L1 is on.}
  - type: single
    line: How many watts is lamp L2?
    golden:
      - {id: look, kind: call, tool: get_lamp, args: {lamp: L2}}
      - {id: say, kind: answer, after: [look], text: It is 40 watts.}
    subgoals:
      - {id: watts, required: true, states: {values: [["40"]]}}
