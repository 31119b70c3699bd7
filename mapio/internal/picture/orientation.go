package picture

import (
	"bytes"
	"image"
	"image/color"

	"github.com/bep/imagemeta"

	"github.com/sapper/sapper/mapio/internal/draft"
)

// decodeAsShown is [Decode], but turns the picture as a viewer does. A camera saves it as its sensor
// lay, with an Exif tag that says which way is up.
func decodeAsShown(d *draft.Draft, data []byte) (*Picture, error) {
	p, err := Decode(d, data)
	if err != nil {
		return nil, err
	}
	if orientation := orientationOf(data); orientation > 1 && orientation < len(turnings) {
		p.pixels = turned{p.pixels, turnings[orientation]}
		p.Size = p.pixels.Bounds().Max
	}
	return p, nil
}

// orientationOf returns 0 if the tag is missing or damaged, which viewers pass over.
func orientationOf(data []byte) (orientation int) {
	format, hasExif := map[string]imagemeta.ImageFormat{"JPEG": imagemeta.JPEG, "PNG": imagemeta.PNG}[codecOf(data).name]
	if !hasExif {
		return 0
	}
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(data), ImageFormat: format, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" && tag.Namespace == "IFD0" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			value, _ := tag.Value.(uint16)
			orientation = int(value)
			return imagemeta.ErrStopWalking
		},
	})
	return orientation
}

// A turning leads from a pixel as it is shown to the one that is saved: first the axes change places, and then they are reversed.
type turning struct{ swapsAxes, reversesX, reversesY bool }

// turnings are listed by Exif's numbers.
var turnings = [...]turning{
	2: {false, true, false}, 3: {false, true, true}, 4: {false, false, true},
	5: {true, false, false}, 6: {true, false, true}, 7: {true, true, true}, 8: {true, true, false},
}

type turned struct {
	image.Image
	turning
}

func (t turned) Bounds() image.Rectangle {
	size := t.Image.Bounds().Max
	if t.swapsAxes {
		return image.Rect(0, 0, size.Y, size.X)
	}
	return image.Rectangle{Max: size}
}

func (t turned) At(x, y int) color.Color {
	size := t.Image.Bounds().Max
	if t.swapsAxes {
		x, y = y, x
	}
	if t.reversesX {
		x = size.X - 1 - x
	}
	if t.reversesY {
		y = size.Y - 1 - y
	}
	return t.Image.At(x, y)
}
