package fields

// Receipt is embedded in apply.Request and in apply.Header.
type Receipt struct {
	// Round is the same for the sweeps that one command made in many repositories.
	Round string `json:"round,omitempty"`
}

// Expiry is embedded in apply.EmptyRequest.
type Expiry struct {
	// Disposable also destroys the only copies that a built-in disposable rule took.
	Disposable bool
}
