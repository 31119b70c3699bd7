package render

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"iter"
	"maps"
	"slices"
)

const (
	gifSide      = 640 // pixels along the map
	growthFrames = 40  // of a route or a field as it grows
	curveFrames  = 120 // the most points of a curve that get a frame
	growthDelay  = 6   // hundredths of a second
	finalDelay   = 250
)

// GIF writes the picture as an animation: a route as it is walked, a field as
// it spreads, or the routes of a trade-off curve in turn.
func (p Picture) GIF(w io.Writer) error {
	s, err := newScene(p)
	if err != nil {
		return err
	}
	v := s.view(gifSide, 2*gifSide)
	delay := growthDelay
	var frames iter.Seq[sheet]
	var last sheet
	switch {
	case s.isCurve():
		delay = max(growthDelay, min(120, 1200/len(s.Routes)))
		frames, last = s.routesInTurn(v), s.curveSheet(v, len(s.Routes)-1)
	case s.Field != nil:
		frames, last = s.spreadingField(v), s.mapSheet(v, 1)
	default:
		frames, last = s.growingRoute(v), s.mapSheet(v, 1)
	}

	var film film
	final := last.rasterise()
	for frame := range frames {
		img := frame.rasterise()
		if film.palette == nil {
			film.choosePalette(img, final)
		}
		film.add(img, delay)
	}
	if film.palette == nil {
		film.choosePalette(final)
	}
	film.add(final, finalDelay)
	return gif.EncodeAll(w, &film.GIF)
}

// growingRoute yields every frame but the last, as do the two below.
func (s *scene) growingRoute(v *view) iter.Seq[sheet] {
	return func(yield func(sheet) bool) {
		if len(s.Routes) == 0 {
			return
		}
		n := min(s.movesOf(s.Routes[0]), growthFrames)
		for i := range n {
			if !yield(s.mapSheet(v, float64(i)/float64(n))) {
				return
			}
		}
	}
}

func (s *scene) routesInTurn(v *view) iter.Seq[sheet] {
	return func(yield func(sheet) bool) {
		n := min(len(s.Routes), curveFrames) - 1
		for i := range n {
			if !yield(s.curveSheet(v, i*(len(s.Routes)-1)/n)) {
				return
			}
		}
	}
}

func (s *scene) spreadingField(v *view) iter.Seq[sheet] {
	return func(yield func(sheet) bool) {
		partial := *v
		partial.floors = slices.Clone(v.floors)
		type pixel struct{ floor, x, y int }
		var arrivals [growthFrames + 1][]pixel
		for i, floor := range v.floors {
			partial.floors[i].image = image.NewRGBA(floor.image.Rect)
			s.eachPatch(v, floor.number, func(x, y int, p patch) {
				partial.floors[i].image.SetRGBA(x, y, p.cold)
				if p.heat >= 0 {
					frame := int(growthFrames * p.heat / cmp.Or(s.hottest, 1))
					arrivals[frame] = append(arrivals[frame], pixel{i, x, y})
				}
			})
		}
		for i, pixels := range arrivals[:growthFrames] {
			for _, p := range pixels {
				partial.floors[p.floor].image.SetRGBA(p.x, p.y, v.floors[p.floor].image.RGBAAt(p.x, p.y))
			}
			if !yield(s.mapSheet(&partial, float64(i+1)/growthFrames)) {
				return
			}
		}
	}
}

// A film is an animation in which each frame holds only what has changed.
type film struct {
	gif.GIF
	palette  color.Palette // its first colour is transparent
	indices  map[color.RGBA]uint8
	previous *image.RGBA
}

// choosePalette takes the commonest colours, passing over near twins so that
// small marks keep theirs.
func (f *film) choosePalette(samples ...*image.RGBA) {
	counts := map[color.RGBA]int{}
	for _, img := range samples {
		for pixel := range slices.Chunk(img.Pix, 4) {
			counts[color.RGBA{pixel[0], pixel[1], pixel[2], 0xff}]++
		}
	}
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	chosen := []color.RGBA{{}, paper, ink, routeInk, breakInk, jumpInk, startInk, linkInk, fenceInk, avoidInk}
	for _, least := range []int{24, 8, 3} {
		for _, c := range commonest {
			if len(chosen) < 256 && (len(chosen) < 24 || !slices.ContainsFunc(chosen[1:], func(d color.RGBA) bool { return within(c, d, least) })) {
				chosen = append(chosen, c)
			}
		}
	}
	for _, c := range chosen {
		f.palette = append(f.palette, c)
	}
	f.indices = map[color.RGBA]uint8{}
	f.Config = image.Config{ColorModel: f.palette, Width: samples[0].Rect.Dx(), Height: samples[0].Rect.Dy()}
}

func within(a, b color.RGBA, distance int) bool {
	red, green, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return red*red+green*green+blue*blue < distance*distance
}

func (f *film) add(img *image.RGBA, delay int) {
	frame := image.NewPaletted(img.Rect, f.palette)
	var changed image.Rectangle
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if c := img.RGBAAt(x, y); f.previous == nil || f.previous.RGBAAt(x, y) != c {
				frame.SetColorIndex(x, y, f.index(c))
				changed = changed.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	f.previous = img
	if changed.Empty() {
		f.Delay[len(f.Delay)-1] += delay
		return
	}
	frame.Pix, frame.Rect = frame.Pix[frame.PixOffset(changed.Min.X, changed.Min.Y):], changed
	f.Image = append(f.Image, frame)
	f.Delay = append(f.Delay, delay)
	f.Disposal = append(f.Disposal, gif.DisposalNone)
}

func (f *film) index(c color.RGBA) uint8 {
	i, known := f.indices[c]
	if !known {
		i = uint8((1 + f.palette[1:].Index(c)) & 0xff)
		f.indices[c] = i
	}
	return i
}
