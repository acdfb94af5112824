package wire

import (
	"net/url"
	"strconv"
	"strings"
	"time"

	"kalah/game"
)

// FormatQuery chooses how a game is shown.
type FormatQuery struct {
	Format string `json:"format" validate:"omitempty,oneof=json text"`
}

func (q *FormatQuery) read(p *parameters) { q.Format = p.word("format") }

// GameQuery reads a game, at once or after a version.
type GameQuery struct {
	FormatQuery
	After *int64 `json:"after" validate:"omitnil,min=0"`
}

func (q *GameQuery) read(p *parameters) {
	q.FormatQuery.read(p)
	q.After = p.integer("after")
}

// MovesQuery chooses the first move of a replay.
type MovesQuery struct {
	From int `json:"from" validate:"min=0"`
}

func (q *MovesQuery) read(p *parameters) { q.From = int(valueOr(p.integer("from"), 0)) }

// ListQuery selects a page of a player's games.
type ListQuery struct {
	Status string `json:"status" validate:"omitempty,oneof=waiting playing finished"`
	Limit  int    `json:"limit" validate:"min=1,max=100"`
	Cursor string `json:"cursor" validate:"omitempty,cursor"`
}

func (q *ListQuery) read(p *parameters) {
	q.Status, q.Limit, q.Cursor = p.word("status"), int(valueOr(p.integer("limit"), 20)), p.word("cursor")
}

// Statuses returns the stages that a valid query asks for.
func (q *ListQuery) Statuses() []game.Status {
	if q.Status == "" {
		return game.Statuses[:]
	}
	return []game.Status{named(game.Statuses[:], q.Status)}
}

// AnalysisQuery asks for the score of a position.
type AnalysisQuery struct {
	Position     string `json:"position" validate:"required,position"`
	EmptyCapture bool   `json:"emptyCapture"`
	TimeMs       int64  `json:"timeMs" validate:"min=1,max=10000"`
	Lines        int64  `json:"lines" validate:"min=1,max=6"`
}

func (q *AnalysisQuery) read(p *parameters) {
	q.Position, q.EmptyCapture = p.word("position"), p.boolean("emptyCapture")
	q.TimeMs, q.Lines = valueOr(p.integer("timeMs"), 1000), valueOr(p.integer("lines"), game.UsualPits)
}

// Request turns a valid query into the engine's request.
func (q *AnalysisQuery) Request() game.AnalysisRequest {
	position, _ := game.ParsePosition(q.Position) // the validator has parsed it
	return game.AnalysisRequest{
		Position: position, Rule: game.RuleFor(q.EmptyCapture, false),
		Time: time.Duration(q.TimeMs) * time.Millisecond, Lines: int(q.Lines),
	}
}

// Query is the shape of a query string.
type Query interface{ read(p *parameters) }

// DecodeQuery fills and validates a query. An empty parameter is an absent one.
func DecodeQuery(rawQuery string, query Query) error {
	// Most requests have none, and every default but a position's is valid.
	if _, needsPosition := query.(*AnalysisQuery); rawQuery == "" && !needsPosition {
		query.read(&parameters{})
		return nil
	}
	values, err := url.ParseQuery(rawQuery)
	if err != nil {
		return game.Refuse(MalformedRequest, "The query cannot be read: %v. Join parameters with & and write %% as %%25.", err)
	}
	p := parameters{values: values}
	if query.read(&p); p.err != nil {
		return p.err
	}
	return validate(query)
}

// parameters reads typed values, and remembers one that was of the wrong type.
type parameters struct {
	values url.Values
	err    error
}

var withoutDelimiters = strings.NewReplacer("_", "", "-", "")

// word matches a name however it is spelt. Unknown parameters are ignored, and
// ignoring "empty_capture" would silently answer for the wrong rule.
func (p *parameters) word(name string) (word string) {
	for key, values := range p.values {
		if !strings.EqualFold(withoutDelimiters.Replace(key), name) {
			continue
		}
		for _, value := range values {
			if fold(&value); word != "" && value != word {
				p.err = game.Refuse(MalformedRequest, "%s has two different values. Give it once.", name)
			}
			word = value
		}
	}
	return word
}

func (p *parameters) integer(name string) *int64 {
	word := p.word(name)
	if word == "" {
		return nil
	}
	n, err := strconv.ParseInt(word, 10, 64)
	if err != nil {
		p.err = wrongType(name, "a whole number", strconv.Quote(word), err)
	}
	return &n
}

func (p *parameters) boolean(name string) bool {
	word := p.word(name)
	set, err := strconv.ParseBool(word)
	if err != nil && word != "" {
		p.err = wrongType(name, "true or false", strconv.Quote(word), err)
	}
	return set
}
