package render

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// PNG writes the picture as a PNG image. With one route or a field, a map of up
// to 4096 cells a side keeps at least a pixel for each cell, unless it is a preview.
func (p Picture) PNG(w io.Writer) error {
	s, err := newScene(p)
	if err != nil {
		return err
	}
	img := s.still().rasterise()
	var encoder png.Encoder
	if len(img.Pix) > 16<<20 {
		encoder.CompressionLevel = png.BestSpeed
	}
	return encoder.Encode(w, img)
}

func (s sheet) rasterise() *image.RGBA {
	r := &raster{image: image.NewRGBA(image.Rectangle{Max: s.size}), fonts: fonts{}}
	draw.Draw(r.image, r.image.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	s.paint(r)
	return r.image
}

// A raster is the canvas of pixels.
type raster struct {
	image  *image.RGBA
	fonts  fonts
	shapes vector.Rasterizer
}

func (r *raster) polygon(c color.RGBA, corners ...vec) { r.fill(c, corners) }

func (r *raster) disc(c color.RGBA, centre vec, radius float64) {
	r.fill(c, sector(centre, radius, 0, 2*math.Pi))
}

// line fills a few segments at a time, since a fill costs as much as its
// bounding box. The pieces barely overlap, which would thicken their edges.
func (r *raster) line(c color.RGBA, width float64, points ...vec) {
	const segmentsAtOnce = 16
	var outlines [][]vec
	for i := 1; i < len(points); i++ {
		from, to := points[i-1], points[i]
		side := to.minus(from).left().times(width / 2)
		heading := to.minus(from).angle()
		if i == 1 {
			outlines = append(outlines, sector(from, width/2, heading+math.Pi/2, math.Pi))
		}
		turn := math.Pi // at the end, which gives it a cap
		if i+1 < len(points) {
			turn = math.Remainder(points[i+1].minus(to).angle()-heading, 2*math.Pi)
		}
		outerSide := heading - math.Pi/2
		if turn < 0 {
			outerSide = heading + turn + math.Pi/2
		}
		outlines = append(outlines,
			[]vec{from.plus(side), to.plus(side), to.minus(side), from.minus(side)},
			sector(to, width/2, outerSide, math.Abs(turn)))
		if i%segmentsAtOnce == 0 || i == len(points)-1 {
			r.fill(c, outlines...)
			outlines = outlines[:0]
			r.disc(c, to, max(width/2-0.5, 0)) // covers the seam between two fills
		}
	}
}

// fill paints the union of the outlines, which must all run clockwise.
func (r *raster) fill(c color.RGBA, outlines ...[]vec) {
	var box image.Rectangle
	for _, outline := range outlines {
		for _, v := range outline {
			box = box.Union(image.Rectangle{v.point(), v.point()}.Inset(-1))
		}
	}
	if box = box.Intersect(r.image.Rect); box.Empty() {
		return
	}
	r.shapes.Reset(box.Dx(), box.Dy())
	for _, outline := range outlines {
		next := r.shapes.MoveTo
		for _, v := range outline {
			v = v.minus(vecOf(box.Min))
			next(float32(v.x), float32(v.y))
			next = r.shapes.LineTo
		}
		r.shapes.ClosePath()
	}
	r.shapes.Draw(r.image, box, image.NewUniform(c), image.Point{})
}

// sector returns a slice of a disc, clockwise from an angle.
func sector(centre vec, radius, from, sweep float64) []vec {
	steps := math.Ceil((8 + min(2*radius, 56)) * sweep / (2 * math.Pi))
	outline := []vec{centre}
	for i := range int(steps) + 1 {
		sin, cos := math.Sincos(from + sweep*float64(i)/max(steps, 1))
		outline = append(outline, centre.plus(vec{cos, sin}.times(radius)))
	}
	return outline
}

func (r *raster) text(style textStyle, at vec, s string) {
	x := at.x - r.fonts.width(style, s)*float64(style.align)/2
	pen := font.Drawer{
		Dst:  r.image,
		Src:  image.NewUniform(style.colour),
		Face: r.fonts.face(style),
		Dot:  fixed.Point26_6{X: fixed.Int26_6(x * 64), Y: fixed.I(int(math.Round(style.baseline(at.y))))},
	}
	pen.DrawString(s)
}

func (r *raster) cells(img *image.RGBA, at vec, side int) {
	origin, size := at.point(), img.Rect.Max.Mul(side)
	for y := range size.Y {
		for x := range size.X {
			r.image.SetRGBA(origin.X+x, origin.Y+y, img.RGBAAt(x/side, y/side))
		}
	}
}
