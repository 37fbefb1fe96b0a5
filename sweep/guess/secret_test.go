package guess

import (
	"strings"
	"testing"
)

func TestSecretsAreKnownByNameOrByText(t *testing.T) {
	for name, want := range map[string]bool{
		"web/.env": true, ".env.local.bak": true, "server copy.pem": true, "id_ed25519.old": true, "deploy/app-keypair.json": true,
		"db_password.txt": true, "Chrome Passwords.csv": true, ".github-token": true, "reset-password.html": false, "TOKEN_FIX.md": false,
		"environment.md": false, "keyboard.log": false, "FIX_SUMMARY.md": false,
	} {
		if SecretName(name) != want {
			t.Errorf("%s: got %v", name, !want)
		}
	}
	for text, want := range map[string]bool{
		`{"cookies": [`: true, "API_KEY=madeup123": true, `"accessToken": "madeup123"`: true, "**Password:** hunter22": true,
		"postgres://me:madeup@db/x": true, "Authorization: Bearer madeupmadeupmadeup": true, "ghp_" + strings.Repeat("a", 36): true,
		`[{"name":"sid","value":"madeup123"}]`: true, `    "value": "madeup123",`: true, `{"origins":[{"localStorage":[`: true,
		`- textbox "Password" [ref=e5]: abc`: true, `- textbox "Enter your PIN" [active] [ref=e5]: "1234"`: true,
		"await page.getByLabel('Password').fill('madeup');": true, "page.fill('#pwd', 'madeup')": true,
		"#HttpOnly_.a.example\tTRUE\t/\tFALSE\t0\tsid\tmadeup": true, "Authorization: Token madeup": true, `"proxy-authorization":"x"`: true,
		"DB_PASS=abc": true, "smtp.pass: madeup123": true, "PGPASSWORD='a b'": true, "//host/:_auth=bWFkZXVw": true, "redis://:madeup@db": true,
		"mysql --password madeup": true, "curl -s -u me:madeup host": true, "<password>madeup</password>": true, "GET /cb?code=madeup": true,
		"machine a.example login me password madeup": true, strings.Repeat("bWFk", 16): true,
		"| Password | hunter2 |": true, "| User | Password |": true, "the password is hunter2": true, "set the API key to `madeup`": true,
		"**Login:** admin@example.invalid / Madeup": true, "mysql -uroot -pmadeup shop": true,
		"with the password `Madeup`": true, "use password Madeup2": true, "Log in with admin / Madeup": true,
		"The password is too short.": false, "mysql -u root -p shop": false, "| Token refresh | done |": false,
		"--- PASS: TestLogin (0.00s)": false, `- textbox "Search" [ref=e5]: shoes`: false, "page.getByLabel('Name').fill('Ada')": false,
		"All tests pass: twelve of them.": false, "bypass=true": false, `"value": 12`: false,
		"The token count fell.": false, "Reset the password: it is old.": false, "See https://example.invalid/a@b": false,
	} {
		if HasSecret(text) != want {
			t.Errorf("%s: got %v", text, !want)
		}
	}
}
