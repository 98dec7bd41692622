package policy

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/prometheus/common/model"
)

// ParseDuration reads a Prometheus duration, also as people spell it: 30D, 30 days, 1h 30m.
// It refuses what could mean two things.
func ParseDuration(text string) (time.Duration, error) {
	var canonical strings.Builder
	rest := strings.Join(strings.Fields(text), " ")
	for rest != "" {
		var number, word string
		number, rest = cutWhile(rest, unicode.IsDigit)
		word, rest = cutWhile(rest, unicode.IsLetter)
		unit := durationUnit(word)
		switch {
		case number == "0" && word == "" && rest == "":
			unit = "s"
		case number != "" && word == "" && rest == "":
			return 0, fmt.Errorf("%q is ambiguous without a unit: write %sd for days, or use h, m or s", text, number)
		case number != "" && (word == "M" || strings.HasPrefix(strings.ToLower(word), "mo")):
			return 0, fmt.Errorf("%q is ambiguous: write months in days, like 90d, and minutes like 3m", text)
		case number == "" || unit == "":
			return 0, notDuration(text)
		}
		canonical.WriteString(number + unit)
	}
	duration, err := model.ParseDuration(canonical.String())
	if err != nil {
		return 0, notDuration(text)
	}
	return time.Duration(duration), nil
}

func notDuration(text string) error {
	return fmt.Errorf("%q is not a duration: write whole numbers with units, largest first, like 30d, 36h or 1h30m", text)
}

func cutWhile(text string, keep func(rune) bool) (head, rest string) {
	rest = strings.TrimLeftFunc(text, keep)
	return text[:len(text)-len(rest)], strings.TrimLeft(rest, " ")
}

func durationUnit(word string) string {
	switch word = strings.ToLower(word); word {
	case "y", "year", "years", "w", "week", "weeks", "d", "day", "days", "h", "hr", "hrs", "hour", "hours",
		"m", "min", "mins", "minute", "minutes", "s", "sec", "secs", "second", "seconds":
		return word[:1]
	}
	return ""
}
