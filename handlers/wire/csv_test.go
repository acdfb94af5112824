package wire

import "testing"

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"Ada": "Ada", "Jean-Luc": "Jean-Luc", "3PO": "3PO", "a@b": "a@b",
		"=1+1": "'=1+1", "+SUM(A1)": "'+SUM(A1)", "-x": "'-x", "@cmd": "'@cmd", "＝1": "'＝1", "a; =1": "a;' =1",
		"007": "'007", "1/2": "'1/2", "1e5": "'1e5", "True": "'True",
	} {
		if got := CellText(name); got != want {
			t.Errorf("%q became %q, want %q", name, got, want)
		}
	}
}
