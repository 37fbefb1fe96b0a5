package hooks

import (
	"fmt"
	"path"
	"strings"
)

// messages is what the hooks say, in one language.
type messages struct {
	over     string // of a file, its lines and its limit
	overflow string // of a memory index, its characters and their limit
	unsynced string // of a file
	thenMark string // follows unsynced, where no fix is shown apart
	stray    string // of a file, and the command that removes it
	gap      string // between sentences

	plans, sessionLog, claude, memory, other string // advice
	acceptLength, markSynced                 string // go before a command
}

func english() messages {
	return messages{
		over:     "%s has %d lines (limit %d).",
		overflow: "%s has %d characters (limit %d). The rest is not loaded, so shorten its entries.",
		unsynced: "%s has an archive section, and memory has not been synced in this session. Before archiving, save the decisions in it with /memory sync.",
		thenMark: "Then run `git sweep hook synced`.",
		stray:    "%s is named like a leftover: unless the user asked for that file, say it in your reply instead, or run `%s` when you are done with it.",
		gap:      " ",

		plans:      "Archive the finished tasks (/maintenance).",
		sessionLog: "Split it by month.",
		claude:     "Move parts of it to .claude/rules/, or to docs/ and refer to them as @docs/NAME.md.",
		memory:     "Only the first 200 lines are loaded, so move details to other files.",
		other:      "Shorten it, or move parts of it to other files.",

		acceptLength: "Or, to accept this length:",
		markSynced:   "When that is done:",
	}
}

func japanese() messages {
	return messages{
		over:     "%s は %d 行あります（上限 %d 行）。",
		overflow: "%s は %d 文字あります（上限 %d 文字）。超えた部分は読み込まれないので、各項目を短くしてください。",
		unsynced: "%s にアーカイブの節があります。 このセッションではメモリが未同期です。 アーカイブする前に /memory sync で決定事項を保存してください。",
		thenMark: "その後、`git sweep hook synced` を実行してください。",
		stray:    "%s は作業の残り物のような名前なので、ユーザーに頼まれたファイルでなければ、内容は返答で伝えるか、用が済んだら `%s` で片付けてください。",

		plans:      "完了したタスクをアーカイブしてください（/maintenance）。",
		sessionLog: "月ごとのファイルに分けてください。",
		claude:     "一部を .claude/rules/ に移すか、docs/ に移して @docs/NAME.md の形で読み込んでください。",
		memory:     "読み込まれるのは先頭の 200 行だけです。詳細は別のファイルに移してください。",
		other:      "短くするか、一部を別のファイルに移してください。",

		acceptLength: "この長さを認める場合:",
		markSynced:   "保存が済んだら:",
	}
}

// messagesFor takes the language from GIT_SWEEP_LANG, which may be a locale's name.
func messagesFor(getenv func(string) string) messages {
	language := strings.ToLower(strings.TrimSpace(getenv("GIT_SWEEP_LANG")))
	if language == "ja" || strings.HasPrefix(language, "ja_") || strings.HasPrefix(language, "ja-") {
		return japanese()
	}
	return english()
}

func (m messages) tooLong(file string, lines int, l limit) string {
	advice := m.other
	switch name := path.Base(file); {
	case strings.EqualFold(name, plansFile):
		advice = m.plans
	case strings.EqualFold(name, sessionLogFile):
		advice = m.sessionLog
	case strings.EqualFold(name, claudeFile):
		advice = m.claude
	case strings.EqualFold(name, memoryFile):
		advice = m.memory
	}
	return fmt.Sprintf(m.over, file, lines, l.lines) + m.gap + advice
}
