package transcript

import (
	"encoding/json"
	"slices"
	"strings"
)

// This file reads what Roo Code's results have beyond Cline's. For each file that a
// call wrote, they have a record, in JSON or, in older versions, in XML:
//
//	{"path": "a.go", "operation": "modified", "user_edits": "@@ -1,1 +1,1 @@\n…"}
//	<file_write_result><path>a.go</path><user_edits>@@ -1,1 +1,1 @@ …</user_edits></file_write_result>
//
// user_edits are the hunks of what the user changed in the model's version before saving it.

// rooEditTools are those that edit, and are only called through the API.
var rooEditTools = []string{"edit", "search_replace", "apply_patch", "write_file"}

const rooError = "<error_details>"

// rooFaults stand in the result of a call that failed, in whole or in part.
var rooFaults = []string{rooError, "But unable to apply all diff parts", " were not approved by user"}

// A rooWrite is the record of one file.
type rooWrite struct{ path, userEdits string }

// cutRooWrites returns the records in a result, and the text around them.
func cutRooWrites(result string) (writes []rooWrite, remarks string) {
	var rest strings.Builder
	for i, part := range strings.Split(result, "<file_write_result>") {
		record, after, closed := strings.Cut(part, "</file_write_result>")
		if i > 0 && closed {
			unescape := strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&").Replace
			writes = append(writes, rooWrite{
				unescape(between(record, "<path>", "</path>")),
				unescape(between(record, "<user_edits>", "</user_edits>")),
			})
			part = after
		}
		for line := range strings.Lines(part) {
			if strings.HasPrefix(line, `{"path":`) && parseValue(line).has("operation") {
				record := parseValue(line)
				writes = append(writes, rooWrite{record.str("path"), record.str("user_edits")})
			} else {
				rest.WriteString(line)
			}
		}
	}
	return writes, rest.String()
}

// startsWithRooError looks no further than below the first line, since other tools go on to quote the file.
func startsWithRooError(text string) bool {
	_, rest, _ := strings.Cut(text, "\n")
	return strings.HasPrefix(text, rooError) || strings.HasPrefix(rest, "\n"+rooError)
}

// takeRooWrites adds the user's changes to a call. One that was carried out in part cannot be repeated.
func takeRooWrites(call *piece, result string) {
	if call == nil || !slices.Contains(clineEditTags, call.name) && !slices.Contains(rooEditTools, call.name) {
		return
	}
	writes, remarks := cutRooWrites(result)
	if len(writes) == 0 {
		return
	}
	call.failed = false
	if slices.ContainsFunc(rooFaults, func(fault string) bool { return strings.Contains(remarks, fault) }) {
		call.setEdit(unreadableEdit(writes[0].path, "Roo Code made only some of this call's edits"))
		return
	}
	var diff strings.Builder
	for _, w := range writes {
		if w.userEdits != "" {
			diff.WriteString("--- a/" + w.path + "\n+++ b/" + w.path + "\n" + w.userEdits + "\n")
		}
	}
	if diff.Len() > 0 {
		reply, _ := json.Marshal(diff.String()) // a string always encodes
		call.amendment = `{"reply": ` + string(reply) + "}"
	}
}

// withoutRooApproval takes off what the user said on approving a call, which comes before its result.
func withoutRooApproval(result string) string {
	if !strings.HasPrefix(result, `{"status":"approved"`) {
		return result
	}
	_, rest, _ := strings.Cut(result, "\n\n")
	return rest
}
