package action

import (
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// Render writes a message as a model would, so that Read reads it back.
func Render(format, text string, calls []Call) string {
	switch {
	case format == react:
		return renderReAct(text, calls)
	case format == harmony:
		return renderHarmony(text, calls)
	case format == native || len(calls) == 0:
		return text
	}
	written := make([]string, len(calls))
	for i, c := range calls {
		if !isJSONObject(c.Arguments) && format != bareJSON && format != llama && format != hermes {
			return Render(hermes, text, calls) // the others cannot keep arguments broken
		}
		written[i] = c.render(format)
	}
	var block string
	switch format {
	case pythonic:
		block = "[" + strings.Join(written, ", ") + "]"
	case mistral, gemma:
		block = strings.Join(written, "")
	default:
		block = strings.Join(written, "\n")
	}
	return strings.TrimSpace(text + "\n" + block)
}

func (c Call) render(format string) string {
	args, _ := jsonv.Parse(c.Arguments)
	each := func(separator string, write func(key string, value jsonv.Value) string) string {
		parts := make([]string, len(args.Members()))
		for i, m := range args.Members() {
			parts[i] = write(m.Key, m.Value)
		}
		return strings.Join(parts, separator)
	}
	switch format {
	case bareJSON:
		return c.object("arguments")
	case llama:
		return c.object("parameters")
	case qwenXML:
		return openCall + "\n" + openFunction + c.Name + ">\n" + each("", func(key string, value jsonv.Value) string {
			return "<parameter=" + key + ">\n" + value.Text() + "\n</parameter>\n"
		}) + "</function>\n" + closeCall
	case glm:
		return openCall + c.Name + each("", func(key string, value jsonv.Value) string {
			return "<arg_key>" + key + "</arg_key><arg_value>" + value.Text() + "</arg_value>"
		}) + closeCall
	case pythonic:
		return c.Name + "(" + each(", ", func(key string, value jsonv.Value) string {
			return spellKey(key, false) + "=" + spell(value, false)
		}) + ")"
	case mistral:
		return openMistral + c.Name + "[ARGS]" + strings.TrimSpace(c.Arguments)
	case gemma:
		return openGemma + "call:" + c.Name + spell(args, true) + closeGemma
	}
	return openCall + "\n" + c.object("arguments") + "\n" + closeCall
}

// object writes the call as JSON. Broken arguments go in a string, so that they stay broken in the same way.
func (c Call) object(argumentsKey string) string {
	arguments := strings.TrimSpace(c.Arguments)
	if !isJSONObject(arguments) {
		arguments = jsonv.NewString(c.Arguments).String()
	}
	return `{"name": ` + jsonv.NewString(c.Name).String() + `, "` + argumentsKey + `": ` + arguments + "}"
}

var pythonWords = map[string]string{"true": "True", "false": "False", "null": "None"}

// spell writes a value as Gemma does, or else as Python does.
func spell(v jsonv.Value, forGemma bool) string {
	comma := ", "
	if forGemma {
		comma = ","
	}
	var parts []string
	switch v.Kind() {
	case jsonv.Array:
		for _, item := range v.Items() {
			parts = append(parts, spell(item, forGemma))
		}
		return "[" + strings.Join(parts, comma) + "]"
	case jsonv.Object:
		for _, m := range v.Members() {
			key := jsonv.NewString(m.Key).String() + ": "
			if forGemma {
				key = spellKey(m.Key, true) + ":"
			}
			parts = append(parts, key+spell(m.Value, forGemma))
		}
		return "{" + strings.Join(parts, comma) + "}"
	case jsonv.String:
		if forGemma && !strings.Contains(v.Str()+"<", gemmaQuote[:3]) {
			return gemmaQuote + v.Str() + gemmaQuote
		}
	case jsonv.Bool, jsonv.Null:
		if !forGemma {
			return pythonWords[v.String()]
		}
	}
	return v.String()
}

// spellKey quotes a key only if it must.
func spellKey(key string, forGemma bool) string {
	if key != "" && word.FindString(key) == key {
		return key
	}
	return spell(jsonv.NewString(key), forGemma)
}

func renderHarmony(text string, calls []Call) string {
	if len(calls) == 0 {
		return text
	}
	var messages []string
	if text != "" {
		messages = append(messages, "<|channel|>commentary<|message|>"+text+"<|end|>")
	}
	for _, c := range calls {
		messages = append(messages, openHarmony+"functions."+c.Name+" <|constrain|>json<|message|>"+strings.TrimSpace(c.Arguments)+"<|call|>")
	}
	return strings.Join(messages, "<|start|>assistant")
}

// Prompt describes the tools and the format, for a system message. It is empty for the native format.
func Prompt(format, toolsJSON string) string {
	const shape = `{"name": "<tool name>", "arguments": {<its arguments>}}`
	var how string
	switch format {
	case native, "":
		return ""
	case hermes:
		how = "To call a tool, write:\n" + openCall + "\n" + shape + "\n" + closeCall + "\n" +
			"Write one such block for each call that you make at once, then stop and wait for the results. " +
			"To speak to the user, write plain text with no block."
	case bareJSON:
		how = "To call a tool, write only this JSON object:\n" + shape + "\n" +
			"Write one such line for each call that you make at once, then stop and wait for the results. " +
			"To speak to the user, write plain text with no call."
	case react:
		how = "To call a tool, write:\nThought: <your reasoning>\nAction: <tool name>\nAction Input: <its arguments, as a JSON object>\n" +
			"Repeat the last two lines for each call that you make at once, then stop and wait for the results. " +
			"To speak to the user, whether to ask or to answer, write:\nThought: <your reasoning>\nFinal Answer: <your message>"
	default:
		example := Call{Name: "tool_name", Arguments: `{"first_parameter": "some text", "second_parameter": 2}`}
		how = "To call a tool, write:\n" + Render(format, "", []Call{example}) + "\n" +
			"Write all the calls that you make at once, then stop and wait for the results. " +
			"To speak to the user, write plain text with no call."
	}
	list := toolsJSON
	if tools, err := jsonv.Parse(toolsJSON); err == nil {
		lines := make([]string, len(tools.Items()))
		for i, t := range tools.Items() {
			lines[i] = t.String()
		}
		list = strings.Join(lines, "\n")
	}
	return "You have these tools, one a line:\n<tools>\n" + list + "\n</tools>\n\n" + how
}

// Result writes a tool's result as the text of a user message.
func Result(format, content string) string {
	if format == hermes || format == qwenXML || format == glm {
		return "<tool_response>\n" + content + "\n</tool_response>"
	}
	return "Observation: " + content
}
