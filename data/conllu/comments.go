package conllu

import "strings"

// opens reports whether a comment begins a document or paragraph, as its keyword
// says. Tools write "# newdoc id = x", "# newdoc docid = x", "# newdoc_id: x" and "# newdoc x".
// isDetail marks one such as "# newdoc title = x", which has no ID.
func opens(comment, keyword string) (id string, isDetail, found bool) {
	comment = strings.TrimSpace(comment)
	if len(comment) < len(keyword) || !strings.EqualFold(comment[:len(keyword)], keyword) {
		return "", false, false
	}
	rest := comment[len(keyword):]
	separator := strings.IndexAny(rest, "=:")
	if separator < 0 {
		bare := strings.TrimSpace(rest)
		return strings.TrimSpace(strings.TrimPrefix(bare+" ", "id ")), false, bare == "" || bare != rest
	}
	key := strings.ToLower(strings.TrimSpace(rest[:separator]))
	if key == "" || strings.HasSuffix(key, "id") {
		return strings.TrimSpace(rest[separator+1:]), false, true
	}
	return "", true, rest[0] == ' ' || rest[0] == '\t'
}
