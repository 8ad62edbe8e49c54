version: 1
id: parcels
tools:
  - name: track
    description: Track a parcel.
    parameters:
      type: object
      properties: {code: {type: string}, language: {type: string}}
      required: [code]
tasks:
  - type: clarify
    line: Track my two parcels.
    replies:
      - {id: codes, line: PX-1 and PX-2.}
    golden:
      - - {id: ask, kind: ask, reply: codes, text: "Which parcels?"}
        - {id: one, kind: call, tool: track, args: {code: PX-1}, result: In Bergen., after: [ask]}
        - {id: two, kind: call, tool: track, args: {code: PX-2}, result: "In \e[2JOslo.", after: [ask]}
        - {id: end, kind: answer, text: They are in Bergen and Oslo.}
