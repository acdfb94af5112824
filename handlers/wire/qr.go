package wire

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/boombuler/barcode/qr"
)

// DrawQR asks for a QR code.
type DrawQR struct {
	Text string `json:"text" validate:"required,max=500" example:"https://example.com/#/room/7K3M9QXD"`
}

// QR is a QR code, ready for an SVG whose viewBox is "0 0 size size".
type QR struct {
	// The width and height in modules, with the light margin that a scanner needs.
	Size int `json:"size" example:"37"`
	// An SVG path to fill: the dark modules.
	Path string `json:"path" example:"M4 4h7v1h-7z"`
}

// quietZone is the margin, in modules, that the standard requires.
const quietZone = 4

// NewQR encodes a text. Each run of dark modules in a row becomes one rectangle.
func NewQR(text string) (QR, error) {
	code, err := qr.Encode(text, qr.M, qr.Unicode)
	if err != nil {
		return QR{}, err
	}
	var path strings.Builder
	size := code.Bounds().Dx()
	for y := range size {
		for x, run := 0, 0; x <= size; x++ {
			if x < size && color.GrayModel.Convert(code.At(x, y)) == (color.Gray{}) {
				run++
			} else if run > 0 {
				fmt.Fprintf(&path, "M%d %dh%dv1h-%[3]dz", quietZone+x-run, quietZone+y, run)
				run = 0
			}
		}
	}
	return QR{size + 2*quietZone, path.String()}, nil
}
