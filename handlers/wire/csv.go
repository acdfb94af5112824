package wire

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
)

// WriteStandings writes a room's standings for a spreadsheet.
func WriteStandings(out io.Writer, standings []Standing) error {
	rows := [][]string{{"rank", "name", "rating", "games", "wins", "draws", "losses"}}
	for i, s := range standings {
		row := []string{strconv.Itoa(i + 1), CellText(s.Player.Name)}
		for _, number := range []int{s.Rating, s.Wins + s.Draws + s.Losses, s.Wins, s.Draws, s.Losses} {
			row = append(row, strconv.Itoa(number))
		}
		rows = append(rows, row)
	}
	return WriteCSV(out, rows)
}

// WriteCSV writes rows for a spreadsheet. Without the byte order mark, Excel would not read names as UTF-8.
func WriteCSV(out io.Writer, rows [][]string) error {
	if _, err := io.WriteString(out, "\ufeff"); err != nil {
		return err
	}
	table := csv.NewWriter(out)
	table.UseCRLF = true
	return table.WriteAll(rows)
}

var (
	// Where the list separator is a semicolon, a spreadsheet starts a new cell at each one.
	formula = regexp.MustCompile(`(^|;)([\s"]*[=+\-@＝＋－＠])`)
	// A cell like these would become a number, a date, a time or a truth value.
	notText = regexp.MustCompile(`(?i)^([\d\s.,:/%$€£()-]*\d[\d\s.,:/%$€£()-]*(e[+-]?\d+)?|true|false)$`)
)

// CellText puts an apostrophe before whatever part of a user's text a
// spreadsheet would run as a formula or turn into a value.
func CellText(text string) string {
	if notText.MatchString(text) {
		return "'" + text
	}
	return formula.ReplaceAllString(text, "$1'$2")
}
