version: 1
personas:
  - name: plain
    style: Plain and direct, in everyday words.
    patience: 4
  - name: terse
    style: Terse. As few words as possible, no greeting.
    patience: 3
  - name: rambling
    style: Chatty. Starts with a little small talk before getting to the point.
    patience: 6
  - name: impatient
    style: Impatient and blunt. Wants it done quickly.
    patience: 2
  - name: sloppy
    style: Sloppy typing. All lower case, little punctuation, shortcuts like pls and u.
    patience: 4
  - name: non_native
    style: Still learning English. Simple words, small grammar mistakes.
    patience: 5
  - name: formal
    style: Formal and very polite.
    patience: 5
  - name: anxious
    style: A little nervous and apologetic.
    patience: 4
  - name: cheerful
    style: Cheerful, friendly and casual.
    patience: 5
