package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html"
)

var (
	//go:embed assets/body.html
	body string
	//go:embed assets/viewer.css
	style string
	//go:embed assets/model.js
	modelScript string
	//go:embed assets/text.js
	textScript string
	//go:embed assets/cards.js
	cardsScript string
	//go:embed assets/confusion.js
	confusionScript string
	//go:embed assets/viewer.js
	viewerScript string
	//go:embed assets/paste.js
	pasteScript string
)

func script(paste bool) string {
	joined := "'use strict';\n" + modelScript + textScript + cardsScript + confusionScript + viewerScript
	if paste {
		return joined + pasteScript
	}
	return joined
}

// policy allows the page's own script and style and nothing else, except that
// the paste page may call the server that it came from.
func policy(paste bool) string {
	hash := func(content string) string {
		sum := sha256.Sum256([]byte(content))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	rules := "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; require-trusted-types-for 'script'; " +
		"style-src " + hash(style) + "; script-src " + hash(script(paste))
	if paste {
		return rules + "; connect-src 'self'"
	}
	return rules
}

func opening(title string, paste bool) string {
	if title != "" {
		title += " · "
	}
	return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="` + policy(paste) + `">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>` + html.EscapeString(title) + `hence</title>
<style>` + style + "</style>\n" + body
}

func closing(paste bool) string { return "<script>" + script(paste) + "</script>\n" }
