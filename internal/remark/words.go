package remark

import (
	"slices"
	"strings"
	"unicode"

	"github.com/editblock/editblock/internal/lines"
)

// English comments are common in real code, so their words are weighed one by one. A pointer points at other code,
// a subject names a kind of code, and a verdict says that it has not changed.
var (
	pointers = [...]string{
		"rest", "remaining", "remainder", "existing", "other", "previous", "original", "same", "earlier", "current",
		"everything", "all", "more", "unchanged",
	}
	subjects = [...]string{
		"code", "file", "function", "method", "class", "classes", "implementation", "content", "logic", "import",
		"line", "body", "component", "module", "script", "config", "configuration", "test", "case", "field",
		"properties", "prop", "style", "css", "html", "jsx", "markup", "route", "handler", "definition", "section",
		"document", "text", "template", "program", "option", "setting", "entries", "item", "member", "variable",
		"constant", "setup", "block", "dependencies", "rule", "type", "docstring", "constructor", "key", "service",
		"step", "helper", "endpoint", "getter", "setter", "struct", "state", "hook",
	}
	fillers = [...]string{
		"the", "of", "a", "an", "and", "or", "is", "are", "your", "my", "our", "this", "that", "these", "those",
		"here", "goes", "go", "below", "above", "as", "in", "it", "its", "else", "follows", "follow", "continues",
		"continue", "keep", "kept", "remains", "remain", "stays", "stay", "before", "was", "left", "etc", "insert",
		"with", "to", "exactly", "they", "were",
	}
	verdicts = [...]string{
		"unchanged", "remains the same", "remain the same", "stays the same", "stay the same", "exactly the same",
		"same as before", "same as above", "same as original", "as before", "no changes", "no change", "not changed",
		"unmodified", "untouched", "omitted", "elided", "as is", "is the same", "are the same", "as they are",
		"as it was", "as they were", "ditto", "idem",
	}
	// With one of these, a comment describes what code does: "return it unchanged if empty".
	conditions = [...]string{
		" if ", " when ", " unless ", " return ", " returns ", " should ", " must ", " ensure ", " check ",
		" verify ", " assert ", " skip ", " always ", " never ",
	}
	snips       = [...]string{"snip", "snipped", "etc", "and so on"}
	noticeWords = [...]string{"truncated", "response clipped", " more lines"}
)

// The same three kinds of word in other languages, as stems that may stand anywhere in a comment.
var (
	foreignPointers = [...]string{
		"restlich", "rest des", "rest der", "bestehend", "vorhanden", "bisherig", "übrig", "reste d", "existan",
		"resto d", "existente", "restante", "demás", "esistent", "bestaande", "overige", "rest van", "reszta",
		"pozostał", "istniejąc", "mevcut", "geri kalan", "остальн", "существующ", "прежн", "решта", "існуюч",
		"其余", "其他", "其它", "现有", "原有", "已有", "其餘", "現有", "既存", "残り", "その他", "기존", "나머지",
	}
	foreignSubjects = [...]string{
		"code", "código", "codigo", "codice", "kod", "код", "代码", "代碼", "程式碼", "コード", "코드",
	}
	foreignVerdicts = [...]string{
		"unverändert", "wie bisher", "wie zuvor", "wie gehabt", "bleibt gleich", "bleiben gleich", "inchangé",
		"comme avant", "sans changement", "reste identique", "sin cambios", "igual que antes", "permanece igual",
		"sigue igual", "sem alteraç", "inalterad", "sem mudanças", "invariat", "come prima", "ongewijzigd",
		"bez zmian", "beze změn", "oförändra", "değişmedi", "aynı kal", "без изменений", "как раньше", "как было",
		"не меняется", "без змін", "không đổi", "giữ nguyên", "tidak berubah", "不变", "不變", "省略", "同上", "変更なし",
		"そのまま", "変更無し", "생략", "변경 없", "그대로", "동일",
	}
)

// A comment with more words, or letters of a script without spaces, explains something.
const (
	maxRemarkWords   = 12
	maxRemarkLetters = 12
)

// shapeOfWords classifies the text of a comment, or of a line in brackets.
func shapeOfWords(text string, commented bool) Shape {
	inner := strings.Trim(text, "()[]<>（） ")
	c := comment{
		dotsBefore: lines.HasAnyPrefix(inner, "...", "…"),
		dotsAfter:  strings.HasSuffix(inner, "...") || strings.HasSuffix(inner, "…"),
		bracketed:  isBracketed(text),
	}
	c.words = strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	c.text = " " + strings.Join(c.words, " ") + " "
	bare := strings.TrimSpace(c.text)
	isOneWord := len(c.words) < 2 && lines.IsASCII(bare)
	switch {
	case !commented && isOneWord && !slices.Contains(verdicts[:], bare):
		return Code
	case slices.Contains(snips[:], bare), strings.Contains(c.text, " for brevity "):
		return Remark
	case len(c.words) > maxRemarkWords && (!c.dotsBefore || !c.dotsAfter):
		return Comment
	}
	return max(c.english(), c.foreign(), c.punctuation())
}

type comment struct {
	words                            []string
	text                             string // the words, with a space on each side of each
	dotsBefore, dotsAfter, bracketed bool
}

// punctuation judges a comment without knowing its language.
func (c comment) punctuation() Shape {
	switch {
	case c.dotsBefore && (c.dotsAfter || !lines.IsASCII(c.text)):
		return Remark
	case c.dotsBefore || c.dotsAfter || c.bracketed:
		return Likely
	}
	return Code
}

func (c comment) foreign() Shape {
	verdict, pointer := containsAny(c.text, foreignVerdicts[:]), containsAny(c.text, foreignPointers[:])
	subject := containsAny(c.text, foreignSubjects[:])
	marked := c.dotsBefore || c.dotsAfter || c.bracketed
	isSpaced := lines.IsASCII(c.text) || len(c.words) > 1
	short := len(c.words) <= 4 && (isSpaced || len([]rune(c.text)) <= maxRemarkLetters)
	aboutCode := pointer || subject || marked
	onlyPoints := marked || subject && short
	switch {
	case verdict && aboutCode, pointer && onlyPoints:
		return Remark
	case verdict, pointer && (subject || short):
		return Likely
	}
	return Code
}

func (c comment) english() Shape {
	pointing, subject, other := countWords(c.words)
	verdict := slices.IndexFunc(verdicts[:], func(v string) bool { return strings.Contains(c.text, " "+v+" ") })
	restOf := lines.HasAnyPrefix(c.text, " rest of ", " the rest of ", " remainder of ")
	var sure, likely bool
	switch {
	case verdict >= 0 && (restOf || !containsAny(c.text, conditions[:])):
		_, _, own := countWords(strings.Fields(verdicts[verdict]))
		last := strings.HasSuffix(c.text, verdicts[verdict]+" ")
		dotted := c.dotsBefore || c.dotsAfter
		marked := dotted || c.bracketed && last
		aboutCode := subject > 0 && other-own <= 2
		onlySaysSo := other <= own || aboutCode && pointing > 0
		sure, likely = marked || restOf || onlySaysSo, true
		sure = sure || aboutCode && last
	case c.dotsBefore && pointing == 0 && lines.HasAnyPrefix(c.text, " or ", " and ", " but ", " then ", " so "):
		sure = strings.Contains(c.text, " so on ") // else it continues another comment
	case c.dotsBefore:
		sure = pointing+subject > 0 && other <= 4
	case restOf:
		saysLittleElse := other == 0 || other == 1 && len(c.words) <= 6
		sure = c.dotsAfter || subject > 0 && saysLittleElse
	case c.dotsAfter:
		saysLittleElse := other == 0 || subject > 0 && other <= 2
		sure = pointing > 0 && saysLittleElse
	case pointing > 0 && subject > 0:
		// "Other methods" heads a section, where "existing code here" stands for one.
		keeps := lines.HasAnyPrefix(c.text, " existing ", " previous ", " keep ", " your existing ", " remaining code ")
		here := strings.HasSuffix(c.text, " here ")
		likely = keeps || here
		twoSigns := keeps && (here || c.bracketed)
		sure = likely && other == 0 || twoSigns
	case subject > 0 && other == 0:
		likely = strings.HasPrefix(c.text, " your ") || strings.HasSuffix(c.text, " here ")
	case other <= 2:
		yours := strings.HasPrefix(c.text, " your ") && strings.HasSuffix(c.text, " here ")
		likely = yours || strings.HasSuffix(c.text, " goes here ") || strings.HasSuffix(c.text, " go here ")
	}
	switch {
	case sure:
		return Remark
	case likely:
		return Likely
	}
	return Code
}

func countWords(words []string) (pointing, subject, other int) {
	for _, word := range words {
		switch {
		case slices.Contains(pointers[:], word):
			pointing++
		case slices.Contains(subjects[:], word), slices.Contains(subjects[:], strings.TrimSuffix(word, "s")):
			subject++
		case !slices.Contains(fillers[:], word):
			other++
		}
	}
	return pointing, subject, other
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
