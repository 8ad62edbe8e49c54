version: 1
domain: museum
held_out: true
policy: You assist the registrar of the Ashgrove Museum with its collection database.
style: {list: records, record: record, total: totalrecords, paging: page, page_size: 10, errors: http}

entities:
  gallery:
    plural: galleries
    id: {field: galleryid, type: integer, pattern: "2###"}
    name: name
    known_as: ["the {}"]
    count: 5
    fields:
      name: {type: text, values: [East Wing, Rotunda, Long Gallery, Garden Court, North Hall, Upper Salon], kind: gallery}
      floor: {min: 1, max: 3, phrase: "on floor {}", ask: ["what floor is {} on"]}
      weeklyvisitors: {min: 600, max: 7400, step: 10, called: number of weekly visitors, sums: true, least: quietest, most: busiest, ask: ["how many visitors does {} get a week"]}
  artwork:
    called: [artwork, piece]
    id: {field: objectnumber, pattern: "19##.###"}
    name: title
    known_as: ['"{}"']
    count: 18
    twins: 1
    fields:
      title: {pattern: "{Woman|Boy|Fisherman|Dancer|Traveler} {at Rest|with a Lantern|in Winter|by the Well|at Dusk}"}
      artist: {type: text, values: [Edda Morvane, Tobias Krell, Ilse Varnhout, Aurelio Benedek, Sabine Orlo], phrase: "by {}", ask: ["who made {}"]}
      medium: {values: [oil, watercolor, bronze, marble], adjective: true}
      year: {min: 1868, max: 1909, phrase: "from {}", least: oldest, most: newest, ask: ["what year is {} from"]}
      galleryid: {ref: gallery, called: gallery, phrase: "in {}", ask: ["where is {}"], change: ["move {} to {value}"]}
      insuredvalue: {type: money, min: 8000, max: 480000, step: 1000, called: insured value, sums: true, least: least valuable, most: most valuable, ask: ["what is {} insured for"]}
      condition: {values: [stable, stable, fragile], adjective: true, ask: ["what condition is {} in"], change: ["mark {} as {value}"]}
  loan:
    called: [outgoing loan, loan]
    id: {field: loannumber, pattern: "OL.###"}
    count: 7
    fields:
      objectnumber: {ref: artwork, unique: true, called: artwork, phrase: "of {}", ask: ["which piece is {} for"]}
      borrower: {type: text, values: [Kunsthal Verre, Lakemont Institute, Palazzo Orsenna, Tidewater Gallery], phrase: "to {}", ask: ["who is {} going to"]}
      status: {values: [requested, requested, approved], adjective: true}
      startdate: {type: date, min: 20, max: 120, called: start date, phrase: "starting {}", ask: ["when does {} start"]}
      weeks: {min: 6, max: 26, called: length, unit: weeks, phrase: "for {}", least: shortest, most: longest, ask: ["how many weeks is {}"]}
  treatment:
    called: conservation job
    id: {field: treatmentid, pattern: "CT.####"}
    count: 5
    fields:
      objectnumber: {ref: artwork, unique: true, called: artwork, phrase: "for {}", ask: ["which piece is {} for"]}
      work: {values: [cleaning, repair, imaging], called: kind of work, adjective: true, phrase: "for {}"}
      status: {values: [queued, queued, complete], adjective: true, words: {complete: finished}}
      estimate: {type: money, min: 300, max: 5200, step: 50, called: estimated cost, sums: true, most: most expensive}

tools:
  collection_galleries: {search: gallery, description: Contains information on the museum's rooms., params: [name, floor]}
  collection_objects: {search: artwork, description: "Contains the objects in the collection, without valuation or condition.", params: {title: , artist: {match: contains}, medium: , galleryid: }, show: [title, artist, medium, year, galleryid]}
  collection_object: {get: artwork, description: Contains the full record of one object.}
  collection_relocate: {update: artwork, description: Records an object's move to another gallery., params: {galleryid: {required: true}}}
  collection_reassess: {update: artwork, description: Records a new valuation or condition., params: [insuredvalue, condition]}
  registry_loans: {search: loan, description: Contains planned loans to other institutions., params: {objectnumber: , borrower: {match: contains}, status: }, order: startdate}
  registry_request_loan: {create: loan, description: Records another institution's request to borrow an object., say: ["log a request to lend {objectnumber}", "set up a loan"], params: [objectnumber, borrower, startdate, weeks], set: {status: requested}}
  registry_approve_loan: {action: loan, description: Approves a requested loan., say: ["approve {}"], needs: {status: requested}, set: {status: approved}}
  registry_decline_loan: {delete: loan, description: Declines a requested loan and removes it., say: ["decline {}", "turn down {}"], needs: {status: requested}}
  conservation_queue: {search: treatment, description: Contains conservation jobs., params: [objectnumber, work, status]}
  conservation_request: {create: treatment, description: Queues an object for conservation. The lab supplies the estimate., say: ["send {objectnumber} to conservation", "book {objectnumber} in with the conservators"], params: [objectnumber, work], set: {status: queued}}
  conservation_complete: {action: treatment, description: Records that a job is complete., say: ["mark {} as complete", "close out {}"], needs: {status: queued}, set: {status: complete}}
  sensors_climate:
    lookup: climate reading
    description: Contains a gallery's latest sensor readings.
    params: {galleryid: {ref: gallery, called: gallery, phrase: "in {}"}}
    returns:
      humidity: {min: 42, max: 61, unit: "%", ask: ["how humid is it in {galleryid}"]}
      lux: {min: 50, max: 300, step: 5, called: light level, unit: lux}

rules:
  - {confirm: [registry_decline_loan, collection_relocate], text: State the details and obtain a yes before you decline a loan or relocate an object.}
  - {never: registry_approve_loan, when: {objectnumber.condition: fragile}, text: Never approve the loan of an object whose condition is fragile.}
  - {after: conservation_request, tell: estimate, text: "After requesting conservation, give the lab's estimate."}

knowledge:
  what does provenance mean: It is the history of who has owned an object.
  what is deaccessioning: It is formally removing an object from a collection.
  why are watercolors kept in dim light: Light fades their pigments and weakens the paper.
  what's a triptych: It is a work made of three panels.
