package main

import (
	"strings"
	"testing"
	"time"
)

func TestAgesAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"30d": 30 * day, " 30 Days ": 30 * day, "720h": 30 * day, "2w": 14 * day, "1.5 weeks": 252 * time.Hour,
		"6mo": 186 * day, "1 year, 1 month": 397 * day, "1d12h": 36 * time.Hour, "90min": 90 * time.Minute,
		"45s": 45 * time.Second, "0d": 0, "99999999999y": 36600 * day,
	} {
		var got age
		if err := got.UnmarshalText([]byte(text)); err != nil || time.Duration(got) != want {
			t.Errorf("%q: got %v and the error %v, want %v", text, time.Duration(got), err, want)
		}
	}
	for text, phrase := range map[string]string{
		"": "with a unit", "30": "with a unit", "-1d": "with a unit", "1,000d": "with a unit", "30d 5": "with a unit",
		"6m": "minutes or months", "6M": "minutes or months", "5ms": "not a unit", "3 moons": "not a unit",
	} {
		if err := new(age).UnmarshalText([]byte(text)); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("%q: got the error %v, want %q", text, err, phrase)
		}
	}
}
