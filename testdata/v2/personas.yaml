version: 1
personas:
  - name: mine
    style: Dry and brief.
    patience: 5
    habits: {short: 0.5, polite: 0.2, unsure: 0.1, tangent: 0.1, self_correct: 0.1, acknowledge: 0.5, split: 0.3, put_aside: 0.2}
