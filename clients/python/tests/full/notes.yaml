# One tool with a parameter of each type, some of which read alike when a template writes them bare.
version: 1
id: notes
tools:
  - name: note
    description: Keep a note.
    parameters:
      type: object
      properties:
        text: {type: string, description: Its words.}
        zip: {type: string, description: A postal code.}
        count: {type: [integer, "null"], description: How many.}
        price: {type: number, description: The cost.}
        urgent: {type: boolean, description: Whether it is urgent.}
        tags: {type: array, items: {type: string}, description: Labels.}
        where: {type: object, description: A place.}
tasks:
  - type: single
    line: Keep a note.
    golden:
      - id: keep
        kind: call
        tool: note
        args: {text: "São \"Paulo\", it's\nnear", zip: "10001", count: null, price: 2.5, urgent: true, tags: [a, b c], where: {floor: 3, wing: east}}
        result: {ok: true}
      - {id: say, kind: answer, after: [keep], text: Kept.}
