# The habits are set so that, over all nine, lines on pack:wild are as often short,
# bare and polite as people's are. docs/user.md has the figures.
version: 1
personas:
  - name: plain
    style: Plain and direct, in everyday words.
    patience: 4
    habits: {short: 0.45, polite: 0.1, unsure: 0.1, tangent: 0.03, self_correct: 0.05, acknowledge: 0.45, split: 0.12, put_aside: 0.08}
  - name: terse
    style: Terse. As few words as possible, no greeting.
    patience: 3
    habits: {short: 1, acknowledge: 0.45, split: 0.15, put_aside: 0.04}
  - name: rambling
    style: Chatty, and in no hurry to get to the point.
    patience: 6
    habits: {short: 0.1, polite: 0.15, unsure: 0.2, tangent: 0.6, self_correct: 0.15, acknowledge: 0.15, split: 0.2, put_aside: 0.2}
  - name: impatient
    style: Impatient and blunt. Wants it done quickly.
    patience: 2
    habits: {short: 0.7, self_correct: 0.05, acknowledge: 0.25, split: 0.05, put_aside: 0.04}
  - name: sloppy
    style: Sloppy typing. All lower case, little punctuation, texting shortcuts.
    patience: 4
    habits: {short: 0.6, polite: 0.08, unsure: 0.15, tangent: 0.05, self_correct: 0.25, acknowledge: 0.55, split: 0.3, put_aside: 0.15}
  - name: non_native
    style: Still learning the language. Simple words, small grammar mistakes.
    patience: 5
    habits: {short: 0.5, polite: 0.15, unsure: 0.2, tangent: 0.03, self_correct: 0.1, acknowledge: 0.45, split: 0.15, put_aside: 0.08}
  - name: formal
    style: Formal and correct.
    patience: 5
    habits: {short: 0.1, polite: 0.45, unsure: 0.03, tangent: 0.03, self_correct: 0.03, acknowledge: 0.25, split: 0.03, put_aside: 0.04}
  - name: anxious
    style: A little nervous.
    patience: 4
    habits: {short: 0.25, polite: 0.25, unsure: 0.6, tangent: 0.15, self_correct: 0.3, acknowledge: 0.45, split: 0.2, put_aside: 0.15}
  - name: cheerful
    style: Cheerful, friendly and casual.
    patience: 5
    habits: {short: 0.4, polite: 0.2, unsure: 0.08, tangent: 0.25, self_correct: 0.05, acknowledge: 0.55, split: 0.12, put_aside: 0.1}
