version: 1
domain: library
policy: You help a member of the city library. They are signed in.
style: {errors: http}

entities:
  book:
    id: {type: integer, pattern: "######"}
    name: title
    count: 16
    records:
      - {title: The Salt Orchard, author: Nora Whitlock, genre: mystery}
      - {title: Dead Letter Bay, author: Nora Whitlock, genre: mystery}
      - {title: A Quiet Poison, author: Nora Whitlock, genre: mystery}
      - {title: The Glass Witness, author: Ivo Brandt, genre: mystery}
      - {title: Harbour of Ashes, author: Ivo Brandt, genre: history}
      - {title: Ledgers of Venice, author: Ivo Brandt, genre: history}
      - {title: The Amber Road, author: Selma Oduya, genre: history}
      - {title: Rivers and Crowns, author: Selma Oduya, genre: history}
      - {title: Orbit of Moths, author: Kenji Arlow, genre: science_fiction}
      - {title: Cold Signal, author: Kenji Arlow, genre: science_fiction}
      - {title: The Tin Meridian, author: Kenji Arlow, genre: science_fiction}
      - {title: Seedship, author: Petra Voss, genre: science_fiction}
      - {title: Thornwake, author: Petra Voss, genre: fantasy}
      - {title: The Heron King, author: Petra Voss, genre: fantasy}
      - {title: Lanterns Under Ice, author: Milo Achterberg, genre: fantasy}
      - {title: A Map of Wolves, author: Milo Achterberg, genre: fantasy}
      - {title: Bread and Embers, author: Lucia Ferrand, genre: cooking}
      - {title: Weeknight Broths, author: Lucia Ferrand, genre: cooking}
      - {title: The Pickling Year, author: Owen Tadesse, genre: cooking}
    fields:
      title: text
      author: {type: text, phrase: "by {}", ask: ["who wrote {}", "who is {} by"]}
      genre: {values: [mystery, history, science_fiction, fantasy, cooking], adjective: true}
      year: {min: 1988, max: 2024, called: publication year, phrase: "from {}", least: oldest, most: newest, ask: ["what year did {} come out"]}
      pages: {min: 140, max: 720, called: page count, unit: pages, least: shortest, most: longest, ask: ["how many pages is {}", "how long is {}"]}
      copiesAvailable: {min: 0, max: 6, called: number of copies available, ask: ["how many copies of {} are in"]}
  branch:
    id: {type: integer, pattern: "###"}
    name: name
    known_as: ["the {} branch", "{}"]
    count: 4
    fields:
      name: {type: text, values: [Riverside, Old Town, Northfield, Hillcrest, Eastgate, Mill Lane]}
      address: {draw: address, ask: ["where is {}"]}
      closesAt: {type: time, min: 17, max: 21, called: closing time, ask: ["when does {} close", "how late is {} open"]}
  loan:
    mine: true
    id: {type: integer, pattern: "#####"}
    count: 6
    fields:
      bookId: {ref: book, unique: true, phrase: ["of {}", "for {}"], ask: ["which book is {} for"]}
      dueDate: {type: date, min: 1, max: 20, phrase: "due {}", ask: ["when is {} due", "when does {} run out"]}
      renewals: {type: integer, values: [0, 0, 0, 1, 1, 2], called: number of renewals, ask: ["how many times has {} been renewed"]}
  hold:
    mine: true
    id: {type: integer, pattern: "#####"}
    count: 5
    fields:
      bookId: {ref: book, unique: true, phrase: ["on {}", "for {}"], ask: ["which book is {} for"]}
      branchId: {ref: branch, called: [pickup branch, branch], phrase: ["for pickup at {}", "at {}"], ask: ["where do I pick up {}"], change: ["move {} to {value}"]}
      status: {values: [waiting, waiting, ready], adjective: true}
  room_booking:
    mine: true
    id: {type: integer, pattern: "#####"}
    count: 4
    fields:
      branchId: {ref: branch, phrase: "at {}", ask: ["where is {}"]}
      date: {type: date, min: 1, max: 14, phrase: ["on {}", "for {}"], least: next, ask: ["what day is {}"]}
      startTime: {type: time, min: 9, max: 16, phrase: ["at {}", "starting at {}"], ask: ["what time does {} start"]}
      people: {min: 2, max: 8, called: number of people, unit: people, phrase: "for {}", ask: ["how many people is {} for"]}

tools:
  searchCatalog:
    search: book
    description: Search the catalog. Use getBook for a book's length and availability.
    params: {q: title, author: {match: contains}, genre: }
    show: [title, author, genre, year]
  getBook: {get: book, description: Get everything about one book., params: {bookId: id}}
  listBranches: {search: branch, description: List the library's branches.}
  listLoans: {search: loan, description: List what the member has on loan., expand: bookId}
  renewLoan:
    action: loan
    description: Renew a loan for 14 more days. A loan can be renewed twice.
    say: ["renew {}", "extend {}"]
    params: {loanId: id}
    needs: {renewals: {max: 1}}
    refusal: This loan has been renewed twice already.
    add: {dueDate: 14, renewals: 1}
  listHolds: {search: hold, description: List the member's holds., params: [status, bookId]}
  placeHold:
    create: hold
    description: Reserve a book, to be picked up at a branch.
    say: ["put a hold on {bookId}", "reserve {bookId}"]
    params: [bookId, branchId]
    set: {status: waiting}
  changePickupBranch: {update: hold, description: Change where a hold is picked up., params: {holdId: id, branchId: {required: true}}}
  cancelHold: {delete: hold, description: Cancel a hold., say: ["cancel {}", "drop {}"], params: {holdId: id}}
  listRoomBookings: {search: room_booking, description: List the member's study room bookings., params: [date], order: date}
  bookStudyRoom:
    create: room_booking
    description: Book a study room for two hours.
    say: ["book a study room", "reserve a study room", "get me a study room"]
    params: {branch: {field: branchId, by_name: true}, slot.date: , slot.startTime: , people: }
  cancelRoomBooking: {delete: room_booking, description: Cancel a study room booking., say: ["cancel {}"], params: {bookingId: id}}
  getBusyForecast:
    lookup: crowd forecast
    description: Predict how busy a branch will be on a day.
    params:
      branch: {ref: branch, by_name: true, phrase: "at {}"}
      date: {type: date, min: 0, max: 9, phrase: "on {}"}
    returns:
      expectedVisitors: {min: 120, max: 900, called: expected number of visitors, ask: ["how many visitors are expected"]}
      quietestTime: {type: time, min: 9, max: 16, ask: ["when will it be quietest"]}

rules:
  - confirm: cancelHold
    text: A cancelled hold loses its place in the queue, so say which one you would cancel, and ask the member for a yes.
  - never: changePickupBranch
    when: {status: ready}
    text: Never change the branch of a hold that is ready.
  - after: renewLoan
    tell: dueDate
    text: After a renewal, give the new due date.

knowledge:
  what does ISBN stand for: It stands for International Standard Book Number.
  what's the difference between a novel and a novella: A novella is shorter, and usually follows a single storyline.
  how does the Dewey Decimal system work: It shelves books by subject, with a number for each subject.
