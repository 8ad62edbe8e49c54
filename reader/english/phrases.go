package english

import "github.com/wildgym/wildgym/reader/english/words"

const (
	giveVerb = "provide|specify|share|supply|give|send|enter|indicate|state|clarify|choose|pick|select|tell|name|describe|elaborate|verify|advise"
	whWord   = "what|which|when|where|who|whom|whose|how|why"
	whichOne = `which one|ones|of|option|is, which|what|who exactly? do|did|would|should|shall|are you|i mean|like|want|prefer|use|referring|refer|have|pick|choose|need|looking
		you mean by, one * in mind, particular|specific one, ^which $, your choice|preference|selection $`
	anything = `more|further|additional|some|missing|few|the|remaining detail|details|information|info|context|specifics $|about|on|so|to|please|for|before|first|from|you, more specific|precise
		clarify|elaborate|specify|explain * $, tell me more, say more, provide|give|share|send|tell|specify me? it|that|them|those|this $|so|please|to, how can|may i help|assist`
	assentNoun = "yes|ok|okay|approval|consent|permission|authorization|authorisation|blessing|nod|thumbs|green|sign|say"
	article    = "the|your|a|an|their|his|her|its|more|some|that|this|these|those|it|them|either|one|both"
)

var (
	opener = words.NewPhrases(`^sure|certainly|ok|okay|great|thanks|hello|hi|also|and|but|so|now|first|next|then|finally|lastly|alright|sorry|additionally|however|otherwise|just`)

	// A question that has lost its mark.
	inverted = words.NewPhrases(`^can|could|would|will|do|did|are you, ^shall|should|may i|we
		^what|which|when|where|who|how * do|would|did|are|will you, ^what|which|when|where|who * should|shall i, ^what is|are your`)
	wh = words.NewPhrases(`^` + whWord + `, ^for|from|to|on|in|at|under|with|by|of ` + whWord + `
		what|which|when|where|who|how * do|would|did|are|will|should|shall|is you|i|your|it|we`)
	seeking     = words.NewPhrases(`what|which|whom|whose, need|like to know, tell|give me, provide|specify`)
	okTo        = words.NewPhrases(`^ok|okay|alright to|if`)
	declarative = words.NewPhrases(`^you want|would|are|will|need|wish, ^that is|would|will`)
	ability     = words.NewPhrases(`^i can|could however|also|still?`)
	preamble    = words.NewPhrases(`^before i|we`)
	meant       = words.NewPhrases(`you mean|meant`) // "Do you mean A?" asks which
	suggestion  = words.NewPhrases(`^how|what about, ^why not, ^how does * sound|look`)
	personal    = words.NewPhrases(`you|your|i|worries|problem|rush`)
	choice      = words.NewPhrases(`which|choose|pick|select|options|prefer, you mean, one of`)
	condition   = words.NewPhrases(`^if|should|whenever you would? like|want|need|wish|prefer|decide|have|are|ever, ^if so|not|needed|yes|necessary
		if you would? like|want|wish, know when|whenever you * ready, know when|whenever you * go|proceed|decide, feel free, in the future, next time`)

	closing = words.NewPhrases(`anything|something else|more|further, what|how else, any other|more|further|additional questions|question|requests|help|assistance|needs|concerns|queries|information
		help|assist * further|more, further assist|help, anything additional, further|additional|more assistance|help, if|should you have|need|require any|further|more|other|additional|anything|help|questions|assistance
		does|did|is|was that|this|it help|helpful|answer|all, will that be all, do not hesitate, need anything, any questions
		what would you like to do next, 还 有 什|其, 如 果? 您|你? 还? 有 其|任`)
	tellMe   = words.NewPhrases(`tell me|us $`)
	whatElse = words.NewPhrases(`anything|what else`)

	demand = words.NewPhrases(`please|kindly * ` + giveVerb + ` me|us? with? ` + article + `|` + whWord + `|whether|from|among|between|x|$|on|at|details|specific
		please|kindly * provide|specify|supply|clarify|enter|indicate|choose|pick|select
		^` + giveVerb + ` me|us? with? ` + article + `|` + whWord + `|whether|from
		can|could|would|will|if|once|when|unless you could|can|would? please|kindly|also|just|first? ` + giveVerb + `
		you mind telling|sharing|providing|giving|sending|specifying|clarifying, need|ask|require you to ` + giveVerb + `
		you will? need|have to ` + giveVerb + `, you must ` + giveVerb + `
		let me|us know ` + whWord + `|the|your|their|a|more, tell|give|send me|us ` + whWord + `|the|your|their|a|more|either
		may|can|could i please|also? have|get|ask|know, reply|respond with the|your
		请 您|你? 再|先|继? 续? 提|告|问|说|指|输|选, 需 要 您|你 的|提`)
	need = words.NewPhrases(`i|we will|would|do? also|still|just|only|first|now? will? need|require ` + article + `|$|x|two|three|from|additional|further|specific|details|information|clarification
		i|we * need|like|have to know, all|what i still? need is|are|from, i am still? missing, it would help to know|have, waiting for your, ^need|needs the|your|a|an, just|only|still need the|your|a|an`)
	lack = words.NewPhrases(`is|are still|also? required|needed|missing $|to|for|before|first, you have|did not yet? said|say|told|tell|given|give|provided|provide|specified|specify|mentioned|mention
		not sure|clear|know|tell ` + whWord + `, unclear|unsure ` + whWord + `, without knowing|your, once i have|know, i do not have your|one|it|that, i do not have * yet
		not|unable * * without a|an|the|your, not|unable * work|figure out, not|unable * tell|determine|identify|know ` + whWord + `
		message|request does|did not mention|say|include|specify|give, i do not see * in your`)
	// Any other "please" may be a request.
	advice = words.NewPhrases(`please note|keep|remember|be|make|ensure|allow|wait|hold|arrive|bring|contact|call|visit|refer|see|click|do|feel|let|tell|reach|ask|enjoy|accept|take|find|follow|use|plan|arrange|consult|check|review|try|expect`)
	retort = words.NewPhrases(`^because|yes|no`)

	proposal = words.NewPhrases(`shall|should|may|can i|we, you like|want|need|prefer|wish me|us to|for?, ^want|need me to, you still? like|want|wish|prefer|care|ready|willing to
		^ready|want|ok|okay to, ^how|what about, ^why not, you interested, you rather|consider, ok|okay|alright|fine if i|we, for me|us to, you mind if, ^proceed|continue, ^go ahead`)
	standingOffer = words.NewPhrases(`if|whether you would? like|want|wish|prefer|need me|us|to|i, if you would? like|want|wish|prefer $, if|whether i should, say the word
		should you wish|like|want|prefer $, if that|it would? help|helps|suit|suits you? $`)
	preference   = words.NewPhrases(`would|do you also? like|want|need, ^are you planning|thinking|going, ^have you ever|been|tried|considered`)
	confirmation = words.NewPhrases(`please|kindly * confirm, can|could|do|would|if|once you please|can|could? confirm, ^confirm|confirming, verify * following|these|this, need|ask you to confirm
		need|await|awaiting|require|for|with your explicit|final? confirmation|approval|go|permission, reply|respond|say|type|answer with? yes|x to|if|and|or, reply|respond with? yes|x, yes or? no $
		me know if|whether that|this|these|it|everything|all * correct|right|ok|okay|works|good|fine, 请 您|你? 确 认`)
	// A statement asks for a yes if it names the user's assent as what is wanted, or as what comes first.
	awaitsAssent = words.NewPhrases(`need|needs|require|requires|want|await|awaiting|waiting|pending|give|get|have|with|on * your|a|an|the explicit|final|quick? ` + assentNoun + `
		once|when|if|as|until|after you say|give * so|yes|ok|okay|go|word|` + assentNoun + `, once|when|as|until|after you confirm|approve|agree
		once|when|if|as|until you tell me * ok|okay|fine|right|proceed|go, say yes|go, you sure $`)
	// The words by which people ask what someone thinks of a plan.
	attitude   = words.NewPhrases(`good|ok|okay|fine|alright|happy|ready|sure|deal|interested|agree|agreed|approve|approved|accept|objection|objections|yes|go|cool|sound|sounds|suit|suits|comfortable|mind|still|proceed, do it|that`)
	possession = words.NewPhrases(`you have|know|remember|got, is|are there`)
	checking   = words.NewPhrases(`correct|right|ok|okay|alright|fine|good|acceptable|agreed|accurate with|for|to? you|proceed? $, is|are * correct|right|ok|okay, you sure|agree|approve|mean|meant|referring|confirm
		that|this|it work|works|sound|look, to confirm, have your permission|approval|confirmation, is that|this|it the one, is that|this what you, ^sound|sounds|look|looks`)
	confirmFact = words.NewPhrases(`confirm ` + whWord + `, you|please confirm your|the * name|id|email|address|date|dates|number|code|city|time|method|destination|reason|identity`)
	verdict     = words.NewPhrases(`is|are|correct|right|yes|above|below`)

	notAlternatives = words.NewPhrases(`yes or no, or not, or * hold|wait|leave|stop|pause, or another|something|someone|somewhere else? $, or another|a|some different|other? date|day|one|city|time|person $, or is|do|would * anything|something`)

	open = words.NewPhrases(whichOne + "," + anything)
	// Questions that name no fact: a choice between things that both sides know of, or a plea for more.
	choosing = words.NewPhrases(whichOne)
	stuck    = words.NewPhrases(`can|could|did|do not find|locate|proceed|continue|tell|identify|determine|match|complete|have, unable|error|failed|invalid|missing|ambiguous|unclear
		before i|we, ^to proceed|continue, in order to, incomplete, more than one, not sure, you mean|meant|referring, i will? also|still|just? need`)
	hints    = words.NewPhrases(`need|needs|needed|require|requires|required|missing|without|unless|until|depends|wondering|waiting|lack|lacks|helpful|unclear, if|once you, can not, let me know`)
	presents = words.NewPhrases(`here is|are`)
	plan     = words.NewPhrases(`i|we will|can|could|would, i am going|about|ready to`)
	deters   = words.NewPhrases(`instead|alternatively|skip|forget|abandon|reconsider|postpone, give up, never mind, rather not|keep|leave|just, leave|keep it|things|everything as|unchanged, do nothing
		not bother|need|want|to, no longer want, drop it|this|that, human|representative, call it, try again? later, do it|this|that yourself, consider * done|resolved|closed, end|close this|the|our chat|conversation`)
)
