version: 1
domain: vet
held_out: true
policy: You help a pet owner at Willowbrook Animal Care, a vet practice with a boarding kennel and a shop.
style: {record: data, list: data, errors: plain}

entities:
  pet:
    mine: true
    id: {field: petUuid, pattern: uuid}
    name: name
    count: 4
    fields:
      name: {type: text, values: [Mochi, Waffles, Ziggy, Pickle, Noodle, Bruno, Pixel]}
      species: {values: [dog, cat], quiet: true}
      weightKg: {min: 8, max: 34, called: weight, unit: kg, least: lightest, most: heaviest, ask: ["how much does {} weigh"], cases: [{when: {species: cat}, min: 3, max: 6.5}], step: 0.1}
      ageYears: {min: 2, max: 14, called: age, unit: years, least: youngest, most: oldest, ask: ["how old is {}"]}
      boosterDue: {type: date, min: 10, max: 300, called: booster date, ask: ["when is {} due for a booster"]}
  vet:
    id: {field: vetId, pattern: "vet###"}
    name: surname
    known_as: ["Dr. {}"]
    count: 5
    fields:
      surname: {draw: last_name, called: name}
      interest: {values: [surgery, dentistry, nutrition, behavior], called: specialty, phrase: "specializing in {}", ask: ["what does {} specialize in"]}
      consultFee: {type: money, min: 45, max: 110, called: consultation fee, least: cheapest, ask: ["what does {} charge"]}
  consult:
    called: [vet visit, vet appointment]
    mine: true
    id: {field: consultId, pattern: "C-#####"}
    count: 6
    fields:
      petUuid: {ref: pet, called: pet, phrase: "for {}", ask: ["which pet is {} for"]}
      vetId: {ref: vet, phrase: "with {}", ask: ["who is {} with"], change: ["switch {} to {value}"]}
      day: {type: date, min: 1, max: 25, called: date, phrase: "on {}", least: next, ask: ["what day is {}"], change: ["move {} to {value}"]}
      time: {type: time, min: 8, max: 17, step: 20, phrase: "at {}", ask: ["what time is {}"], change: ["move {} to {value}"]}
      kind: {values: [checkup, checkup, vaccination, surgery], called: type, adjective: true}
  stay:
    called: [boarding stay, kennel stay]
    mine: true
    id: {field: stayId, pattern: "S-#####"}
    count: 4
    fields:
      petUuid: {ref: pet, called: pet, phrase: "for {}", ask: ["which pet is {} for"]}
      dropOff: {type: date, min: 3, max: 60, called: drop-off date, phrase: "starting {}", least: next, ask: ["when does {} start"]}
      nights: {min: 2, max: 12, called: number of nights, unit: nights, phrase: "for {}", sums: true, least: shortest, most: longest, ask: ["how many nights is {}"], change: ["change {} to {value}"]}
      cost: {type: money, from: $nights * 38, sums: true, ask: ["how much will {} cost"]}
  food:
    called: pet food
    id: {field: productCode, pattern: "PF####"}
    name: label
    count: 12
    fields:
      label: {pattern: "{Hearth|Wildpaw|Trufeed|Goodbowl} {Salmon|Chicken|Lamb|Turkey}", called: name}
      species: {values: [dog, cat], phrase: "for {}s", ask: ["is {} for cats or dogs"]}
      price: {type: money, min: 14, max: 62, step: 0.5, least: cheapest, most: most expensive, ask: ["how much is a bag of {}"]}
      bagsReserved: {type: integer, values: [0, 0, 0, 2], called: number of bags reserved, ask: ["how many bags of {} are set aside for me"]}

tools:
  getPets: {search: pet, description: Use this first to find the owner's pets and their IDs., params: [name, species]}
  getVets: {search: vet, description: "Use this to find a vet, by surname alone or by special interest.", params: [surname, interest]}
  getConsults: {search: consult, description: Use this to see upcoming visits to the vet., params: [petUuid, vetId, kind], order: day}
  addCheckup: {create: consult, description: Use this to book a checkup. Other kinds of visit are booked by a vet., say: ["book a checkup", "schedule a checkup"], params: [petUuid, vetId, day, time], set: {kind: checkup}}
  changeConsult: {update: consult, description: "Use this to change a visit's day, time or vet. Send only what changes.", params: [day, time, vetId]}
  removeConsult: {delete: consult, description: Use this to cancel a visit., say: ["cancel {}"]}
  getStays: {search: stay, description: Use this to see upcoming boarding stays., params: [petUuid], order: dropOff}
  addStay: {create: stay, description: Use this to book a pet into the kennel., say: ["book {petUuid} into the kennel", "book a boarding stay"], params: [petUuid, dropOff, nights]}
  changeStay: {update: stay, description: Use this to change when a stay starts or how long it lasts., params: [dropOff, nights]}
  removeStay: {delete: stay, description: Use this to cancel a boarding stay., say: ["cancel {}"]}
  getPetFoods: {search: food, description: Use this to browse the shop's food. Prices are per bag., params: [label, species], style: {paging: page, page_size: 8}}
  reservePetFood:
    action: food
    description: Use this to set more bags aside for the owner to collect.
    say: ["set aside {bags} of {}", "reserve {}"]
    params: {bags: {min: 2, max: 5, called: number of bags, unit: bags}}
    add: {bagsReserved: $bags}
  getProcedureQuote:
    lookup: quote
    description: Use this to estimate what a procedure would cost for one of the owner's pets.
    params:
      procedure: {values: [dental_cleaning, x_ray, blood_panel], phrase: "for {}", words: {dental_cleaning: a dental cleaning, x_ray: an X-ray, blood_panel: a blood panel}}
      petUuid: {ref: pet, called: pet, phrase: "on {}"}
    returns:
      estimate: {type: money, min: 120, max: 480, step: 5, called: estimated cost, ask: ["what would {procedure} cost for {petUuid}"]}

rules:
  - {confirm: [addStay, removeStay], text: Go over the details and get the owner's yes before you book or cancel a boarding stay.}
  - {never: [changeConsult, removeConsult], when: {kind: surgery}, text: Never change or cancel a surgery visit. The owner must speak to the surgeon.}
  - {after: [addStay, changeStay], tell: cost, text: "After you book or change a stay, give its cost."}

knowledge:
  is chocolate bad for dogs: Yes. It contains theobromine, which is toxic to dogs.
  why do cats purr: They purr when content, and also to soothe themselves.
  what does a pet microchip do: It holds a number that a scanner can read to identify the pet.
  what is kennel cough: It is a contagious infection of a dog's airways.
