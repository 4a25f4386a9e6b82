package transcript

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/editblock/editblock/internal/lines"
)

// This file keeps what helps a person to find a turn: when it was, and what was asked for.

// noteTime takes the time of an entry, which is text, or seconds or milliseconds since 1970.
func (c *chat) noteTime(entry value) {
	const maxSeconds = 1e11
	stamp := entry.get("timestamp", "created_at", "create_time", "info.time.created", "ts")
	switch {
	case stamp.Type == gjson.Number && stamp.Num > maxSeconds:
		c.time = time.UnixMilli(stamp.Int()).UTC()
	case stamp.Type == gjson.Number:
		c.time = time.Unix(stamp.Int(), 0).UTC()
	case stamp.isString():
		c.time = stamp.Time()
	}
}

// requestTags are what agents put around the user's own words.
var requestTags = []string{"user_query", "task", "user_message", "feedback", "command-name"}

// noteRequest takes the content of a message of the user. Text in other tags is the agent's.
func (c *chat) noteRequest(content value) {
	for text := range content.texts() {
		if strings.HasPrefix(text, "<") {
			tagged := ""
			for _, tag := range requestTags {
				tagged = cmp.Or(tagged, between(text, "<"+tag+">", "</"+tag+">"))
			}
			text = tagged
		}
		if _, _, isResult := cutClineHeader(text); isResult {
			return
		}
		if !lines.Blank(text) {
			c.request = shortTitle(text)
			return
		}
	}
}
