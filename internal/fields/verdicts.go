package fields

// Note is what a memory note adds to its item, for whoever judges it.
type Note struct {
	Description string `json:"description"`
	Type        string `json:"type"`
	Listed      bool   `json:"listed"` // by the index
	// Evidence has a sentence for each sign that the note may be out of date.
	Evidence []string `json:"evidence"`
}

// DraftOrders is what the user has decided about drafts, whatever the rules advise.
type DraftOrders struct {
	Activate  []string // ids
	Deprecate []Deprecation
	// OfferShipped proposes to activate each draft that has shipped, so that a person can be asked.
	OfferShipped bool
}

// Deprecation is the order to deprecate one draft. Its Reason may be empty.
type Deprecation struct{ ID, Reason string }
