# Questions that a 135M model gets right about half the time, so that a group's rewards differ.
version: 1
id: colours
tools:
  - {name: wait, description: Wait., parameters: {type: object, properties: {}}}
tasks:
  - type: chat
    line: Which is the better colour, red or blue?
    golden: [{id: say, kind: answer, text: Red.}]
    subgoals: [{id: red, required: true, states: {values: [[red]]}}]
  - type: chat
    line: Which is the better pet, a cat or a dog?
    golden: [{id: say, kind: answer, text: A cat.}]
    subgoals: [{id: cat, required: true, states: {values: [[cat]]}}]
