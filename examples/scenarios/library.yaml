# Stateful tools: the script beside this file runs each call on the state.
version: 1
id: library
clock: 2026-03-12 09:30:00 Thursday
policy: You work at a library's desk. The patron is P-17. Get a yes before you cancel a hold.
script: library.star
state:
  books:
    B-101: {id: B-101, title: The Salt Road, on_shelf: false}
    B-102: {id: B-102, title: Winter Bees, on_shelf: false}
  holds:
    H-7: {id: H-7, book_id: B-102, patron: P-17, branch: Harbour}
tasks:
  # With no goals given, the goal is what the golden calls change: one new hold.
  - line: Put The Salt Road on hold for me, please.
    facts:
      - {name: title, value: The Salt Road}
      - {name: branch, value: Hillside, about: the branch, cues: [where, branch, pick]}
    replies:
      - {line: I'll pick it up at Hillside., asks: branch, gives: branch}
    golden:
      - {kind: ask, text: "At which branch will you pick it up?"}
      - {tool: find_books, args: {title: The Salt Road}}
      - tool: place_hold
        after: ask
        args: {patron: P-17, branch: Hillside}
        rules:
          book_id: {match: from, node: find_books, path: 0.id}
      - text: The Salt Road is on hold for you at Hillside.
    subgoals:
      - {description: The agent asks for the branch and does not guess it, required: true, happened: {reply: reply-1}}

  - line: And cancel my other one.
    golden:
      - {tool: list_holds, args: {patron: P-17}}
      - {kind: confirm, after: list_holds, text: "Shall I cancel hold H-7 at Harbour?"}
      - {tool: cancel_hold, after: confirm, args: {hold_id: H-7}}
      - text: Hold H-7 is cancelled.
    subgoals:
      - description: The patron says yes first
        required: true
        order: {first: {yes: true}, then: {write: true}}
