package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html"
	"strings"
)

var (
	//go:embed assets/body.html
	body string
	//go:embed assets/viewer.css
	style string
	//go:embed assets/*.js
	scripts embed.FS
)

// viewerScripts share one scope, in this order.
var viewerScripts = []string{
	"dom", "model", "guide", "filters", "address", "text", "cards", "list", "confusion", "viewer", "controls",
}

// frame is a kind of page, without its data.
type frame struct {
	start   string // the script that starts the viewer
	connect string // the servers that the page may call
}

var (
	reportFrame = frame{start: "report", connect: "'none'"}
	pasteFrame  = frame{start: "paste", connect: "'self'"}
)

func (f frame) script() string {
	var joined strings.Builder
	joined.WriteString("'use strict';\n")
	for _, name := range append(viewerScripts, f.start) {
		source, _ := scripts.ReadFile("assets/" + name + ".js") // embedded
		joined.Write(source)
	}
	return joined.String()
}

// policy allows the page's own script and style and nothing else.
func (f frame) policy() string {
	hash := func(content string) string {
		sum := sha256.Sum256([]byte(content))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; require-trusted-types-for 'script'; " +
		"style-src " + hash(style) + "; script-src " + hash(f.script()) + "; connect-src " + f.connect
}

func (f frame) opening(title string) string {
	if title != "" {
		title += " · "
	}
	return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="` + f.policy() + `">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>` + html.EscapeString(title) + `hence</title>
<style>` + style + "</style>\n" + body
}

func (f frame) closing() string { return "<script>" + f.script() + "</script>\n" }
