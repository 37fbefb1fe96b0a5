package guess

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// SecretName reports whether a file's name is one that people give to secrets. A copy, such as
// .env.bak, counts too.
func SecretName(file string) bool {
	name := strings.ToLower(path.Base(file))
	words := strings.FieldsFunc(name, func(c rune) bool { return c == '.' || c == ' ' || c == '~' })
	telling := []string{
		"env", "envrc", "netrc", "npmrc", "pypirc", "pgpass", "htpasswd", "pem", "key", "p8", "p12", "pfx", "jks", "keystore",
		"kdbx", "ppk", "gpg", "tfvars", "tfstate", "har", "cookies", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519",
	}
	parts := []string{"keypair", "secret", "credential", "storage-state", "storagestate"}
	if slices.Contains([]string{"", name, ".txt", ".csv"}, path.Ext(name)) { // code, pages and reports are often named after these
		parts = append(parts, "passw", "token", "apikey", "api_key", "api-key")
	}
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(telling, word) }) ||
		slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
}

var signs = sync.OnceValue(func() *regexp.Regexp {
	const (
		word   = `(secret|token|passw(or)?d|pass(phrase|code)|(\b|_)(pwd?|pin|otp|cvv|cvc)\b|[_.-](pass|auth)\b|credential|(api|access|private|signing)[ _-]?key|_key|session_?id)`
		quotes = `[\\"'*\x60]*`
		types  = `\b(fill|type|press_?sequentially|send_?keys)\(`
	)
	return regexp.MustCompile(strings.Join([]string{
		// A key, or one line of it.
		`PRIVATE KEY`, `(?m:^[A-Za-z0-9+/]{64,76}\r?$)`,
		// Headers, and a browser's saved state. A cookie's value may be on a line of its own.
		`(?i:\b(cookies?|authorization|localStorage|sessionStorage)` + quotes + `\s*:\s*\S|\b(bearer|basic)\s+[\w.~+/=-]{16,})`,
		`"value\\?"\s*:\s*\\?"[^"]{6,}`, `\t(TRUE|FALSE)\t\S*\t(TRUE|FALSE)\t`,
		// A name that says so, and a value.
		`(?i:` + word + `\w*` + quotes + `\s*[:=]+>?\s*` + quotes + `\s*[^\s"']{6,})`,
		`(?i:(` + word + `|\b(pass|auth|sid|sig|signature)|[?&](key|code))=` + quotes + `[^\s"'=])`,
		`(?i:--[\w-]*(password|token|secret|api-key) +[^\s-]|<\w*` + word + `>[^<\s]|\blogin +\S+ +password +\S|\bcurl .*(-u|--user) *\S+:\S)`,
		`\b(mysql|mariadb)\w* (.* )?-p\S`,
		// The same in a report: a table's row, a sentence, or a login with what follows it.
		`(?i:\|[^|\n]*` + word + `s?` + quotes + ` *\| *[^\s|]{6,} *\||\|.*\| *` + quotes + `password` + quotes + ` *\|)`,
		`(?i:(` + word + ` (is|was|to)|password) ([\\"'*\x60]+\w|\S*[\d!@#$%])|\b(log(ged)? ?in|sign ?in|credentials?)\b.*\S / \S)`,
		// What was typed into such a field of a page.
		`(?i:\b(text|search)box .*` + word + `.*:|` + word + `.*` + types + `|` + types + `.*` + word + `)`,
		`://[^\s/:@]*:[^\s/@]+@`, `hooks\.slack\.com/services/|/api/webhooks/\d`,
		// The forms of common services' tokens, and of a JSON web token.
		`\b(sk-[\w-]{16,}|[sr]k_(live|test)_\w{10,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,}|npm_\w{30,}|hf_\w{30,})`,
		`\b(A[KS]IA[0-9A-Z]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.)`,
	}, "|"))
})

// HasSecret reports whether a text, or one line of it, seems to hold a secret.
func HasSecret(text string) bool { return signs().MatchString(text) }
