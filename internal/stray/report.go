package stray

import (
	"strings"
)

// reportWords tell of work that was done, or was to be done, at one time.
const reportWords list = " summary report complete completed fix fixes fixed bugfix bugfixes hotfix status final finalized" +
	" audit analysis review plan phase implementation implemented progress results checklist handoff handover findings" +
	" investigation sprint retrospective refactor refactoring cleanup improvements enhancements applied resolved "

// episodeWords do too, but a lasting page may as well be about one of them.
const episodeWords list = " update updates upgrade changes notes session task tasks todo steps success ready done working validation" +
	" assessment evaluation research comparison strategy debug debugging log solution improvement enhancement optimization" +
	" completion verification migration prompt insights issues planning proposal recommendations walkthrough "

// lastingWords end the name of a page that a project keeps, whatever else the name holds.
const lastingWords list = " template policy policies guidelines process procedure standards conventions principles practices" +
	" license licenses licence notice notices conduct changelog charter codes "

// knownFirst begin the names that tools and readers look for.
const knownFirst list = " readme changelog license licence copying contributing contributors notice requirements constraints" +
	" agents gemini authors maintainers codeowners cmakelists upgrading llms "

// knownNames are whole names of that kind.
const knownNames list = " getting_started release_notes release_checklist migration_guide upgrade_guide breaking_changes known_issues" +
	" style_guide code_style coding_style threat_model incident_response_plan incident_response security_contacts security_insights" +
	" third_party developer_guide development_guide user_guide api_reference change_log bug_report bug_reports static_analysis "

const standingNames list = " code_review test_plan testing_plan release_plan review_checklist code_review_checklist "

// wellKnown reports whether a name, less its extension, is one that projects keep.
func wellKnown(words []string) bool {
	whole := strings.Join(words, "_")
	versioned := strings.HasPrefix(whole, "release_notes_") || strings.HasPrefix(whole, "migration_guide_")
	forPip := len(words) == 2 && words[1] == "requirements"
	return knownFirst.has(words[0]) || knownNames.has(whole) || lastingWords.has(words[len(words)-1]) || versioned || forPip
}

func asReport(depth int, stem, ext string) (Guess, bool) {
	words := wordsOf(stem)
	if len(words) == 0 || wellKnown(words) {
		return Guess{}, false
	}
	// Below the root, only capitals set a report apart from a project's pages.
	standsOut := InCapitals(stem) || depth == 0
	several := len(words) > 1
	// In a folder of documents, these are as often the project's rules for reviews or tests.
	standing := depth > 0 && standingNames.has(strings.Join(words, "_"))
	says := strings.ToUpper(reportWords.first(words))
	hints := strings.ToUpper(episodeWords.first(words))
	switch {
	case says != "" && several && standsOut:
		return Guess{Rule: Report, Strength: enoughIf(!standing), Sign: "its name says " + says}, true
	case ext != ".md" || strings.EqualFold(stem, "summary") || (!several && depth > 0):
	case says != "":
		return Guess{Rule: Report, Strength: Weak, Sign: "its name says " + says}, true
	case hints != "" && standsOut:
		return Guess{Rule: Report, Strength: Weak, Sign: "its name says " + hints}, true
	case several && InCapitals(stem):
		return Guess{Rule: Report, Strength: Weak, Sign: "its name is in capitals"}, true
	case several:
		return Guess{Rule: Report, Strength: Faint, Sign: "it is a loose page"}, true
	}
	return Guess{}, false
}

// InCapitals reports whether a name has no small letter. It allows the small v of a version, as in RELEASE_v2_SUMMARY.
func InCapitals(stem string) bool {
	for i, c := range stem {
		version := c == 'v' && i+1 < len(stem) && '0' <= stem[i+1] && stem[i+1] <= '9'
		if 'a' <= c && c <= 'z' && !version {
			return false
		}
	}
	return strings.ToLower(stem) != stem
}
