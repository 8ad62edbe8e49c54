version: 1
personas:
  - {name: mine, style: Cheerful and short., patience: 2}
