package assess

import (
	"cmp"
	"slices"
)

// HoldReason is the `reason` label of a hold.
type HoldReason string

// The reasons for a hold.
const (
	Protected     HoldReason = "protected"
	LegalHold     HoldReason = "legal_hold"
	DRStandby     HoldReason = "dr_standby"
	KeepUntil     HoldReason = "keep_until"
	InvalidMarker HoldReason = "invalid_marker"
)

// Hold keeps an idle claim from being a candidate.
type Hold struct {
	Reason HoldReason
	// By names what holds it: an object, a marker's key or a selector, never a marker's value.
	By string
}

func sortedHolds(holds []Hold) []Hold {
	slices.SortFunc(holds, func(a, b Hold) int {
		return cmp.Or(cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.By, b.By))
	})
	return slices.Compact(holds)
}
