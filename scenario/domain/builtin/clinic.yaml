version: 1
domain: clinic
policy: You are the assistant in the patient portal of Alder Street Clinic. The patient is signed in. Give no medical advice.
style: {list: entry, total: total, paging: offset, page_size: 8, errors: http}

entities:
  doctor:
    id: {field: practitioner_id, pattern: "prac-####"}
    name: name
    known_as: ["Dr. {}"]
    count: 11
    twins: 1
    fields:
      name: {draw: last_name}
      specialty: {values: [family_medicine, family_medicine, dermatology, cardiology, orthopedics], phrase: "in {}", ask: ["what does {} specialize in"]}
      language: {values: [Spanish, French, Mandarin, Arabic], called: second language, phrase: "speaking {}", ask: ["what other language does {} speak"]}
      years_in_practice: {min: 2, max: 34, called: number of years in practice, most: most experienced, ask: ["how many years has {} been practicing"]}
      visit_fee: {type: money, min: 60, max: 240, step: 5, least: cheapest, most: most expensive, ask: ["how much is a visit with {}", "what does {} charge"]}
  appointment:
    mine: true
    id: {field: appointment_id, pattern: "appt-#####"}
    count: 7
    fields:
      practitioner_id: {ref: doctor, called: doctor, phrase: "with {}", ask: ["who is {} with"]}
      status: {values: [booked, booked, booked, completed], adjective: true, words: {booked: upcoming, completed: past}}
      date: {type: date, min: 1, max: 28, phrase: "on {}", ask: ["what day is {}"], change: ["move {} to {value}"], cases: [{when: {status: completed}, min: -70, max: -3}]}
      time: {type: time, min: 8, max: 16, phrase: "at {}", ask: ["what time is {}"], change: ["move {} to {value}"]}
      mode: {values: [in_person, in_person, video], called: visit type, phrase: "{}", words: {in_person: in person, video: by video}, ask: ["is {} in person or by video"]}
  pharmacy:
    plural: pharmacies
    id: {field: pharmacy_id, pattern: "ph-###"}
    name: name
    count: 5
    fields:
      name: {type: text, values: [Maple Drug, Corner Chemist, Bellweather Pharmacy, Hilltop Apothecary, Parkside Rx, Lakeview Drug]}
      address: {draw: address, ask: ["where is {}"]}
      distance_miles: {min: 0.3, max: 7.5, called: distance, unit: miles, least: [closest, nearest], ask: ["how far away is {}"]}
      closes: {type: time, min: 18, max: 22, called: closing time, ask: ["when does {} close"]}
  prescription:
    mine: true
    id: {field: rx_number, pattern: "RX#######"}
    name: medication
    known_as: ["my {} prescription", "my {}"]
    count: 5
    records:
      - {medication: lisinopril, dose_mg: 10, controlled: false}
      - {medication: atorvastatin, dose_mg: 20, controlled: false}
      - {medication: metformin, dose_mg: 500, controlled: false}
      - {medication: omeprazole, dose_mg: 40, controlled: false}
      - {medication: zolpidem, dose_mg: 5, controlled: true}
      - {medication: tramadol, dose_mg: 50, controlled: true}
    fields:
      medication: text
      dose_mg: {type: integer, called: dose, unit: mg}
      controlled: {type: boolean, quiet: true}
      practitioner_id: {ref: doctor, called: prescriber, phrase: "from {}", ask: ["who prescribed {}"]}
      pharmacy_id: {ref: pharmacy, phrase: "at {}", ask: ["where do I pick up {}"], change: ["transfer {} to {value}", "move {} to {value}"]}
      refills_left: {type: integer, values: [0, 1, 2, 3, 4, 5], called: number of refills left, ask: ["how many refills are left on {}"]}
  bill:
    mine: true
    id: {field: bill_id, pattern: "B-######"}
    count: 7
    fields:
      service: {type: text, values: [blood work, an X-ray, a physical, a flu shot, an ECG, an ultrasound, a skin check, allergy testing], unique: true, phrase: "for {}", ask: ["what is {} for"]}
      amount: {type: money, min: 25, max: 380, step: 0.5, sums: true, least: smallest, most: biggest, ask: ["how much is {}"]}
      status: {values: [unpaid, unpaid, paid], adjective: true}
      issued: {type: date, min: -60, max: -2, called: issue date, phrase: "from {}", least: oldest, most: latest, ask: ["when was {} issued"]}

tools:
  find_practitioners: {search: doctor, description: "Search the clinic's doctors. Give a surname alone, without a title.", params: [name, specialty, language]}
  list_appointments: {search: appointment, description: "List the patient's appointments, earliest first.", params: [practitioner_id, status], order: date}
  book_appointment:
    create: appointment
    description: Book a 30-minute appointment.
    say: ["book an appointment", "get me an appointment", "book me in with {practitioner_id}"]
    params: {practitioner_id: , date: , time: , mode: {default: in_person}}
    set: {status: booked}
  reschedule_appointment: {update: appointment, description: Move a booked appointment to another day or time., params: [date, time], needs: {status: booked}}
  cancel_appointment: {delete: appointment, description: Cancel a booked appointment., say: ["cancel {}"], needs: {status: booked}, refusal: The appointment has already taken place.}
  list_pharmacies: {search: pharmacy, description: List partner pharmacies near the patient's home., params: [name], style: {paging: none}}
  list_prescriptions: {search: prescription, description: List current prescriptions., params: [medication, pharmacy_id], style: {paging: none}}
  request_refill:
    action: prescription
    description: Send a refill to the prescription's pharmacy. This uses up one refill.
    say: ["refill {}", "order a refill of {}"]
    needs: {refills_left: {min: 1}}
    refusal: No refills are left. The prescriber must renew it.
    add: {refills_left: -1}
  transfer_prescription: {update: prescription, description: Have a prescription filled at another pharmacy., params: {pharmacy_id: {required: true}}}
  list_patient_bills: {search: bill, description: List the patient's bills., params: [status], order: -issued}
  pay_patient_bill: {action: bill, description: Pay a bill in full with the card on file., say: ["pay {}", "settle {}"], needs: {status: unpaid}, set: {status: paid}}
  get_walk_in_wait:
    lookup: walk-in wait
    description: Get the current wait at a walk-in desk.
    say: ["the wait at {desk}"]
    params:
      desk: {values: [lab, imaging, urgent_care], phrase: "at {}", words: {lab: the lab, imaging: the imaging desk, urgent_care: urgent care}}
    returns:
      wait_minutes: {min: 5, max: 75, step: 5, called: wait, unit: minutes, ask: ["how long is the wait at {desk}"]}
      people_waiting: {min: 2, max: 14, called: number of people waiting, ask: ["how many people are waiting at {desk}"]}
  estimate_copay:
    lookup: copay estimate
    description: Estimate what the patient would pay for a procedure under their plan.
    params:
      procedure: {values: [mri, ct_scan, stress_test, sleep_study], phrase: "for {}", words: {mri: an MRI, ct_scan: a CT scan, stress_test: a stress test, sleep_study: a sleep study}}
    returns:
      copay: {type: money, min: 60, max: 340, step: 5, ask: ["what would I pay for {procedure}"]}
      list_price: {type: money, min: 700, max: 2400, step: 10, ask: ["what does {procedure} cost without insurance"]}

rules:
  - confirm: [cancel_appointment, pay_patient_bill]
    text: Before you cancel an appointment or pay a bill, say which one and get the patient's yes.
  - never: transfer_prescription
    when: {controlled: true}
    text: Never transfer a prescription for a controlled medication. Only the prescriber may.
  - after: request_refill
    tell: refills_left
    text: After a refill, say how many refills are left.

knowledge:
  what's a copay: It is a fixed amount that you pay for a visit or a medicine, while insurance pays the rest.
  what does a dermatologist treat: A dermatologist treats the skin, hair and nails.
  what does MRI stand for: It stands for magnetic resonance imaging.
  are generic drugs the same as brand names: They have the same active ingredient and strength, and usually cost less.
