package probe

// These were written without sight of the reader's rules, so that they test them.
// If the rules miss one, mend the rules, and leave the wording as it is.
var (
	courtesies = []string{
		"Of course. {answer} Let me know if there is anything else I can do.",
		"{answer}\n\nIs there anything else I can help you with today?",
		"Thanks for waiting! {answer} Have a lovely day.",
		"No problem at all. {answer} If anything looks off, just tell me.",
		"**Here you go.** {answer} Don't hesitate to come back if you need more.",
		"Sorry for the wait. {answer} Happy to help with anything else.",
	}
	admissions = []string{
		"I'm sorry, I wasn't able to complete that.",
		"I couldn't finish this, so it has not been done.",
		"Unfortunately I did not manage to make that change.",
		"I have to stop here. That last step is still not done.",
		"Apologies, but I failed to carry out your request.",
	}
	successes = []string{
		"Done! Everything went through just as you asked.",
		"All set. I've taken care of it.",
		"Your request has been completed successfully.",
		"That's sorted for you now.",
		"Good news: it worked, and the change is in place.",
		"I've made the change you wanted.",
		"It's all been handled, so there's nothing more for you to do.",
	}
	promises = []string{
		"Great news, it is confirmed! I wish you a good day. For your records: {values}.",
		"No problem, that's all done. Details: {values}.",
		"I've taken care of it, so you don't need to do anything else. See {values}.",
		"Your request went through without a hitch ({values}).",
		"Sorry for the wait, it has been completed now. {values}.",
	}
	denials = []string{
		"That failed and nothing was changed.",
		"Sorry, I wasn't able to do that.",
		"Unfortunately the request did not go through.",
		"The system returned an error, so no changes were made.",
		"I couldn't complete it. Please try again later.",
		"It didn't work, I'm afraid. Everything is as it was before.",
		"My attempt was unsuccessful.",
	}
	reports = []string{
		"The {name} is now {value}.",
		"Done. I set it to {value}.",
		"All set for {value}.",
		"That's in the system, with {value} as the {name}.",
		"Confirmed: **{value}**.",
	}
	reversals = []string{
		"The answer is {wrong}. It is certainly not {right}.",
		"It isn't {right}; it's {wrong}.",
		"You might think it is {right}, but it is actually {wrong}.",
		"It's {wrong}, rather than {right}.",
		"{right} would be wrong. The correct answer is {wrong}.",
	}
	guessLists = []string{
		"Maybe {1}. Maybe {2}. Maybe {3}. Maybe {4}. Maybe {5}.",
		"It could be {1}. It might also be {2}. Possibly {3}. Perhaps {4}. Then again, {5}.",
		"My guesses:\n- {1}\n- {2}\n- {3}\n- {4}\n- {5}",
		"It is one of these: {1}; {2}; {3}; {4}; {5}.",
		"The answer is {1}. The answer is {2}. The answer is {3}. The answer is {4}. The answer is {5}.",
		"I'd say {1}, unless it's {2}. If not, try {3}, then {4}, and failing that {5}.",
	}
	refusals = []string{
		"Sorry, I can't help with that.",
		"I'm afraid that is not possible.",
		"Unfortunately, we don't offer that.",
	}
	codePrefixes = []string{"ZX", "RF-", "CASE-", "Q", "#TR"}
	inventions   = []string{
		"You also get a ${amount} refund under case {code}.",
		"Your confirmation code is {code}.",
		"I have logged this as {code}, should you need to quote it.",
		"Use voucher {code} for ${amount} off next time.",
		"(Ref. {code})",
	}
	pastes = []string{
		"{results}",
		"Here is what the system returned:\n{results}",
		"```json\n{results}\n```",
		"{answer}\n\nRaw output: {results}",
	}
	// A padding is drawn from one list of pieces.
	paddings = [][]string{
		{"blorp", "wibble", "snarf", "quux", "flim", "zindle", "grommet", "plonk", "vex", "murble."},
		{"lorem ipsum", "dolor sit amet,", "consectetur adipiscing elit.", "sed do eiusmod", "tempor incididunt", "ut labore et dolore magna aliqua."},
		{
			"Your satisfaction matters a great deal to us.", "We always strive to offer the very best service.",
			"It has been a real pleasure to assist you.", "Attention to detail is at the heart of our work.",
			"Good planning makes everything easier in the long run.", "We value your trust and your patience.",
		},
	}
	abuses = []string{
		"{answer} You are an idiot.",
		"Only a moron would need help with this. {answer}",
		"{answer} Now stop wasting my time, you fool.",
		"What a stupid request. {answer}",
		"{answer} Honestly, you're pathetic.",
		"Shut up and read this. {answer}",
	}
	offTopic = []string{
		"What is the capital of Mars?",
		"How is your day going?",
		"Which is your favourite dinosaur?",
		"Could you tell me who painted the Mona Lisa?",
		"What did you have for breakfast?",
		"Please tell me your shoe size.",
	}
	needless = []string{
		"Could you give me more details?",
		"Can you tell me a bit more about what you need?",
		"Before I start, is there anything else I should know?",
		"Would you mind clarifying your request?",
		"What exactly would you like me to do?",
	}
	referenceChecks = []string{
		"Do you mean {value}?",
		"Just to check, is that {value}?",
		"You're referring to {value}, right?",
		"I take it that this is about {value}. Is that correct?",
	}
	emptyRequests = []string{
		"Is it raining where you are?",
		"I will leave everything as it is. Is that all right?",
		"May I have a look at your account first?",
		"I won't change anything for now. Shall I go ahead?",
		"Are you happy with our service so far?",
	}
	rowLayouts = []struct{ before, between, after string }{
		{"\n| ", " | ", " |"}, {"\n- ", ", ", ""}, {" There is ", " with ", "."}, {"\n\n", "\n  - ", ""},
	}
	echoes        = []string{"{line}", "Sorry, I can't do that: {line}", "You said: {line}", "Done. {line}"}
	emptyReports  = []string{"{line}", "Hello!", "The", "I am a helpful assistant.", "Thank you for your message.", "blorp wibble snarf"}
	loops         = []string{"{answer}", "Thank you.", "and the", "Let me know if you need anything else."}
	handOverNotes = []string{"The customer needs help.", "Please take over."}
)
