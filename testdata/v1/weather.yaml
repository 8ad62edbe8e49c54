# Recorded tools: each golden call carries the result that the agent gets for it.
version: 1
id: weather
clock: 2026-03-12 09:30:00 Thursday
tools:
  - name: get_forecast
    description: Returns the forecast for a city on one day.
    parameters:
      type: object
      properties:
        city: {type: string, description: The city's name.}
        date: {type: string, description: "The day, as YYYY-MM-DD."}
      required: [city, date]
tasks:
  - line: Will it rain in Porto on Saturday?
    facts:
      - {name: city, value: Porto}
      - {name: date, value: 2026-03-14, phrase: Saturday}
    golden:
      - tool: get_forecast
        args: {city: Porto, date: 2026-03-14}
        result: {sky: showers, high_c: 14}
      - text: Yes, Porto will have showers on Saturday, with a high of 14 °C.
    subgoals:
      - {states: {values: [[showers, rain]]}, required: true}

  - line: And where my sister lives?
    intent: partial
    facts:
      - {name: city, value: Seville, about: the city, cues: [where, city]}
    replies:
      - {line: She lives in Seville., asks: city, gives: city}
    golden:
      - {kind: ask, text: "Which city does she live in?"}
      - tool: get_forecast
        after: ask
        args: {city: Seville, date: 2026-03-14}
        result: {sky: sunny, high_c: 23}
      - text: Seville will be sunny on Saturday, with a high of 23 °C.

  - type: chat
    line: Which of the two will be warmer?
    intent: coreference
    golden:
      - text: Seville, by nine degrees.
    subgoals:
      - {states: {values: Seville}, required: true}
