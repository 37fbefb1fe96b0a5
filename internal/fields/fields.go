// Package fields has the fields of items and options that only some targets use. Package
// sweep embeds them, so that a new target needs no change there.
package fields

// Item is embedded in sweep.Item. A group of fields that a target always prints, null
// or not, goes behind a pointer, so that the items of other targets leave it out.
type Item struct{}

// Options is embedded in sweep.Options, so a token carries it.
type Options struct{}
