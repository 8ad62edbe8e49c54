version: 1
domain: school
policy: You help a teacher at Fernhill Academy with their gradebook.
style: {paging: page, page_size: 12, list: results, total: count}

entities:
  course:
    called: [class, course]
    plural: [classes, courses]
    mine: true
    id: {type: integer, pattern: "####"}
    name: title
    known_as: ["my {} class", "{}"]
    count: 4
    fields:
      title: {type: text, values: [Biology, Chemistry, Physics, Earth Science, Astronomy, Ecology]}
      room: {pattern: "{A|B|C}1##", phrase: "in room {}", ask: ["what room is {} in"], change: ["move {} to room {value}"]}
      starts: {type: time, min: 8, max: 14, unique: true, called: start time, least: earliest, most: latest, ask: ["what time does {} start"]}
  student:
    id: {type: integer, pattern: "######"}
    name: name
    count: 20
    twins: 2
    fields:
      name: {draw: person}
      course_id: {ref: course, called: class, phrase: "in {}", ask: ["which class is {} in"], change: ["move {} to {value}", "switch {} into {value}"]}
      average: {min: 54, max: 99, called: [average, grade average], least: lowest-scoring, most: [top, highest-scoring], ask: ["what's the average for {}"]}
      absences: {min: 0, max: 9, called: number of absences, sums: true, ask: ["how many times has {} been absent"]}
      guardian_phone: {draw: phone, called: home phone number}
  assignment:
    id: {type: integer, pattern: "#####"}
    name: title
    known_as: ["the {}"]
    count: 11
    fields:
      title: {pattern: "{Energy|Water|Carbon|Light|Measurement} {Quiz|Lab|Essay|Worksheet}", phrase: "called {}"}
      course_id: {ref: course, called: class, phrase: "for {}", ask: ["which class is {} for"]}
      points: {min: 10, max: 100, step: 5, called: point value, unit: points, phrase: "worth {}", sums: true, most: highest-value, ask: ["how many points is {} worth"]}
      due_on: {type: date, min: 1, max: 24, called: due date, phrase: "due {}", ask: ["when is {} due"], change: ["move the deadline for {} to {value}"]}
      state: {values: [draft, published], called: status, adjective: true}
  conference:
    called: [parent meeting, parent conference]
    mine: true
    id: {type: integer, pattern: "####"}
    count: 5
    fields:
      student_id: {ref: student, unique: true, phrase: ["about {}", "for {}"], ask: ["which student is {} about"]}
      date: {type: date, min: 1, max: 18, phrase: "on {}", least: next, ask: ["what day is {}"]}
      time: {type: time, min: 15, max: 18, step: 15, phrase: "at {}", ask: ["what time is {}"]}

tools:
  courses-list: {search: course, description: your classes, params: [title], style: {paging: none}}
  courses-set-room: {update: course, description: move a class to another room, params: {room: {required: true}}}
  students-list: {search: student, description: "your students, by name or class", params: {search_term: name, course_id: }, show: [name, course_id, average]}
  students-show: {get: student, description: "one student, with absences and home phone"}
  students-transfer: {update: student, description: move a student to another of your classes, params: {course_id: {required: true}}}
  attendance-mark-absent: {action: student, description: record one absence for today, say: ["mark {} absent", "put {} down as absent today"], params: {student_id: id}, add: {absences: 1}}
  assignments-list: {search: assignment, description: "assignments, soonest due first", params: {search_term: title, course_id: , state: , due_by: {field: due_on, match: max}}, order: due_on}
  assignments-create:
    create: assignment
    description: new assignment, saved as a draft
    say: ["create an assignment", "add a new assignment"]
    params: {title: {values: [Midterm Review, Field Notes, Poster Project, Safety Test]}, course_id: , points: , due_on: }
    set: {state: draft}
  assignments-edit: {update: assignment, description: change points or due date, params: [points, due_on]}
  assignments-publish: {action: assignment, description: show a draft to students, say: ["publish {}", "release {} to the class"], needs: {state: draft}, set: {state: published}}
  assignments-delete: {delete: assignment, description: remove an assignment, say: ["delete {}", "scrap {}"]}
  conferences-list: {search: conference, description: your meetings with parents, params: [student_id, date], order: date, style: {paging: none}}
  conferences-book: {create: conference, description: book a meeting with a student's parents, say: ["set up a parent meeting", "book a parent conference"], params: [student_id, date, time]}
  cafeteria-menu:
    lookup: lunch menu
    description: what the cafeteria serves on a day
    params: {date: {type: date, min: 0, max: 7, phrase: ["on {}", "for {}"]}}
    returns:
      main: {type: text, values: [lasagna, fish tacos, chicken curry, bean chili, vegetable stir-fry], called: main dish}
      staff_price: {type: money, min: 3.5, max: 6.5, step: 0.25, called: staff lunch price}

rules:
  - {confirm: assignments-publish, text: "Publishing notifies every student, so name the assignment and get the teacher's yes first."}
  - {never: assignments-delete, when: {state: published}, text: Never delete a published assignment.}
  - {after: attendance-mark-absent, tell: absences, text: "After marking an absence, give the student's total."}

knowledge:
  what's the difference between formative and summative assessment: Formative assessment guides learning as it goes, and summative assessment measures it at the end.
  what is a flipped classroom: Students meet new material at home, and practice it in class.
  what does GPA stand for: It stands for grade point average.
  what does grading on a curve mean: Grades are set by how students did relative to each other.
