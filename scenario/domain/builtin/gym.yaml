version: 1
domain: gym
policy: You're the front desk assistant at Ironleaf Fitness, chatting with a member.
style: {list: data, paging: cursor, next: next_cursor, page_size: 10}

entities:
  trainer:
    called: [trainer, coach]
    plural: [trainers, coaches]
    id: {pattern: "stf_####"}
    name: first_name
    count: 6
    fields:
      first_name: {draw: first_name, called: name}
      focus: {values: [strength, mobility, boxing, endurance], called: specialty, adjective: true, ask: ["what does {} specialize in"]}
      hourly_rate: {type: money, min: 40, max: 95, step: 5, least: cheapest, most: most expensive, ask: ["what does {} charge"]}
  fitness_class:
    called: class
    plural: classes
    id: {pattern: "cls_#####"}
    name: title
    count: 15
    fields:
      title: {pattern: "{Power|Express|Core|Slow Burn|Total Body} {Yoga|Spin|Pilates|Barre}"}
      trainer_id: {ref: trainer, called: instructor, phrase: ["with {}", "taught by {}"], ask: ["who teaches {}"]}
      level: {values: [beginner, intermediate, advanced], adjective: true}
      date: {type: date, min: 1, max: 7, phrase: "on {}", ask: ["what day is {}"]}
      starts_at: {type: time, min: 6, max: 19, called: start time, phrase: "at {}", ask: ["what time is {}"]}
      spots_left: {type: integer, values: [0, 2, 3, 4, 6, 7, 9, 12], called: number of spots left, ask: ["how many spots are left in {}"]}
  signup:
    called: [class booking, spot]
    mine: true
    id: {pattern: "bk_######"}
    count: 4
    fields:
      class_id: {ref: fitness_class, unique: true, phrase: "for {}", ask: ["which class is {} for"]}
  session:
    called: [training session, PT session]
    mine: true
    id: {pattern: "pt_#####"}
    count: 5
    fields:
      trainer_id: {ref: trainer, phrase: "with {}", ask: ["who is {} with"]}
      date: {type: date, min: 1, max: 16, phrase: "on {}", least: next, ask: ["what day is {}"], change: ["move {} to {value}"]}
      time: {type: time, min: 7, max: 19, step: 60, phrase: "at {}", ask: ["what time is {}"], change: ["move {} to {value}"]}
      price: {type: money, from: $trainer_id.hourly_rate, sums: true, ask: ["how much is {}"]}
      promo: {type: boolean, values: [false, false, true], quiet: true}
  workout:
    mine: true
    id: {pattern: "wk_######"}
    count: 13
    fields:
      activity: {values: [running, rowing, swimming, lifting], adjective: true, phrase: "for {}"}
      date: {type: date, min: -21, max: -1, phrase: "on {}", most: [last, most recent], ask: ["when was {}"]}
      minutes: {min: 20, max: 90, step: 5, called: duration, unit: minutes, phrase: "lasting {}", sums: true, least: shortest, most: longest, ask: ["how long was {}"]}
      calories: {type: integer, from: $minutes * 8, called: calorie burn, unit: calories, sums: true, ask: ["how many calories did I burn in {}"]}

tools:
  browse_trainers: {search: trainer, description: See who trains here and what they charge per hour., params: {name: first_name, focus: }}
  browse_classes: {search: fitness_class, description: See the next seven days of classes., params: [title, trainer_id, level, date], order: date}
  my_class_bookings: {search: signup, description: See which classes the member is booked into., params: [class_id], expand: class_id}
  join_class: {create: signup, description: Grab a spot in a class., say: ["sign me up for {class_id}", "book me into {class_id}"], params: [class_id], needs: {class_id.spots_left: {min: 1}}, refusal: "Sorry, that class is full.", add: {class_id.spots_left: -1}}
  leave_class: {delete: signup, description: Give up a spot in a class., say: ["cancel {}", "give up {}"], add: {class_id.spots_left: 1}}
  my_pt_sessions: {search: session, description: See the member's upcoming personal training., params: [trainer_id, date], order: date}
  book_pt_session: {create: session, description: Book an hour with a trainer., say: ["book a training session", "set up a PT session"], params: [trainer_id, date, time], set: {promo: false}}
  move_pt_session: {update: session, description: Move a training session., params: [date, time]}
  cancel_pt_session: {delete: session, description: Cancel a training session., say: ["cancel {}"]}
  my_workouts: {search: workout, description: "See the workout log, newest first.", params: {activity: , since: {field: date, match: min}}, order: -date}
  log_workout: {create: workout, description: Add a workout to the log. We work out the calories., say: ["log {minutes} of {activity}", "log a {activity} workout"], params: {activity: , minutes: , date: {min: -4, max: 0}}}
  erase_workout: {delete: workout, description: Take a workout out of the log., say: ["delete {}", "remove {} from my log"]}
  how_busy:
    lookup: crowd level
    description: See how busy part of the gym is right now.
    params: {area: {values: [pool, weight_room, sauna, spin_studio], phrase: "in the {}"}}
    returns:
      people: {min: 2, max: 14, called: headcount, ask: ["how many people are in the {area}"]}
      quiet_from: {type: time, min: 19, max: 22, called: quietest time, ask: ["when does the {area} quiet down"]}

rules:
  - {confirm: book_pt_session, text: "Training costs money, so give the trainer, day and time, and get a yes before you book a session."}
  - {never: move_pt_session, when: {promo: true}, text: Never move a promo session. Those are tied to their slot.}
  - {after: log_workout, tell: calories, text: "After logging a workout, tell the member the calories."}

knowledge:
  what does HIIT stand for: It stands for high-intensity interval training.
  what's the difference between a rep and a set: A rep is one movement, and a set is a group of reps without rest.
  what is progressive overload: It means gradually raising the weight or volume so that you keep adapting.
  what's a superset: It is two exercises done back to back without a rest.
