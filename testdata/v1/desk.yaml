version: 1
id: desk
clock: 2026-03-12 09:30:00 Thursday
policy: Use assign_desk to seat people.
script: desk.star
state:
  desks:
    D-1: {id: D-1, person: null}
    D-2: {id: D-2, person: Okafor, serial: 123456789012345678901234567890}
tasks:
  - line: Give desk D-1 to Lindqvist.
    facts:
      - {name: desk, value: D-1}
    golden:
      - {tool: assign_desk, args: {desk_id: D-1, person_name: Lindqvist}}
      - text: Lindqvist has desk D-1.
  - line: Who sits at D-1 now?
    golden:
      - {tool: get_desk, args: {desk_id: D-1}}
      - text: Lindqvist does.
    subgoals:
      - {states: {values: Lindqvist}, required: true}
  - line: Who has D-2?
    golden:
      - {tool: get_desk, args: {desk_id: D-2}}
      - text: Okafor does.
    subgoals:
      - {states: {values: Okafor}, required: true}
      - {id: brief, judge: The answer is brief.}
  - line: Give that person desk D-3 too.
    spelled_line: Give Okafor desk D-3 too.
    intent: coreference
    facts:
      - {name: person, value: Okafor, mode: implied, phrase: that person, shown_in: 2}
    golden:
      - {tool: assign_desk, args: {desk_id: D-3, person_name: Okafor}}
      - text: Okafor has desk D-3 as well.
