package render

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"
)

// SVG writes the picture as an SVG image that needs no other file. A large map
// is embedded as pixels, under routes and labels that stay sharp.
func (p Picture) SVG(w io.Writer) error {
	s, err := newScene(p)
	if err != nil {
		return err
	}
	page := s.still()
	var c svg
	shown := vecOf(page.size).times(1 / page.unit).point()
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%d" height="%d" viewBox="0 0 %d %d"`+
		` font-family="Go, Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round" role="img">`+"\n",
		shown.X, shown.Y, page.size.X, page.size.Y)
	c.printf("<title>%s</title>\n", escaped(s.heading()+": "+s.facts()))
	rectangle(&c, paper, vec{}, vecOf(page.size))
	page.paint(&c)
	c.printf("</svg>\n")
	if c.err != nil {
		return c.err
	}
	_, err = c.out.WriteTo(w)
	return err
}

// An svg is the canvas of SVG elements.
type svg struct {
	out     bytes.Buffer
	defined []*image.RGBA // the floors that the panels refer to
	err     error
}

func (c *svg) printf(format string, args ...any) { fmt.Fprintf(&c.out, format, args...) }

func (c *svg) polygon(colour color.RGBA, corners ...vec) {
	c.printf(`<polygon %s points="%s"/>`+"\n", paint("fill", colour), coordinates(corners))
}

func (c *svg) disc(colour color.RGBA, centre vec, radius float64) {
	c.printf(`<circle %s cx="%.1f" cy="%.1f" r="%.1f"/>`+"\n", paint("fill", colour), centre.x, centre.y, radius)
}

func (c *svg) line(colour color.RGBA, width float64, points ...vec) {
	c.printf(`<polyline fill="none" %s stroke-width="%.1f" points="%s"/>`+"\n", paint("stroke", colour), width, coordinates(points))
}

func (c *svg) text(style textStyle, at vec, s string) {
	weight := "normal"
	if style.bold {
		weight = "bold"
	}
	anchor := [...]string{alignLeft: "start", alignCentre: "middle", alignRight: "end"}[style.align]
	c.printf(`<text %s x="%.1f" y="%.1f" font-size="%.1f" font-weight="%s" text-anchor="%s">%s</text>`+"\n",
		paint("fill", style.colour), at.x, style.baseline(at.y), style.size, weight, anchor, escaped(s))
}

func (c *svg) cells(img *image.RGBA, at vec, side int) {
	const mostShapes = 128 * 128
	id := "map"
	if len(c.defined) > 0 && c.defined[0] != img {
		id += strconv.Itoa(slices.Index(append(c.defined, img), img))
	}
	if !slices.Contains(c.defined, img) {
		c.defined = append(c.defined, img)
		c.printf(`<defs><g id="%s" shape-rendering="crispEdges">`+"\n", id)
		if img.Rect.Dx()*img.Rect.Dy() <= mostShapes {
			c.runs(img)
		} else {
			c.bitmap(img)
		}
		c.printf("</g></defs>\n")
	}
	c.printf(`<use xlink:href="#%s" transform="translate(%d %d) scale(%d)"/>`+"\n", id, at.point().X, at.point().Y, side)
}

// runs draws a rectangle for each run of equal pixels in a row.
func (c *svg) runs(img *image.RGBA) {
	for y := range img.Rect.Dy() {
		start := 0
		for x := 1; x <= img.Rect.Dx(); x++ {
			if colour := img.RGBAAt(start, y); x == img.Rect.Dx() || img.RGBAAt(x, y) != colour {
				c.printf(`<path %s d="M%d %dH%dv1H%dz"/>`, paint("fill", colour), start, y, x, start)
				start = x
			}
		}
		c.printf("\n")
	}
}

func (c *svg) bitmap(img *image.RGBA) {
	var data bytes.Buffer
	c.err = errors.Join(c.err, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, img))
	// A map that is shown smaller than its pixels needs smoothing, or it shimmers.
	rendering := "pixelated"
	if max(img.Rect.Dx(), img.Rect.Dy()) > mapSide {
		rendering = "auto"
	}
	c.printf(`<image width="%d" height="%d" style="image-rendering:%s" xlink:href="data:image/png;base64,%s"/>`+"\n",
		img.Rect.Dx(), img.Rect.Dy(), rendering, base64.StdEncoding.EncodeToString(data.Bytes()))
}

func paint(attribute string, c color.RGBA) string {
	s := fmt.Sprintf(`%s="#%02x%02x%02x"`, attribute, c.R, c.G, c.B)
	if c.A != 0xff {
		s += fmt.Sprintf(` %s-opacity="%.2f"`, attribute, float64(c.A)/0xff)
	}
	return s
}

func coordinates(points []vec) []byte {
	var b []byte
	for _, p := range points {
		b = append(strconv.AppendFloat(b, math.Round(p.x*10)/10, 'f', -1, 64), ',')
		b = append(strconv.AppendFloat(b, math.Round(p.y*10)/10, 'f', -1, 64), ' ')
	}
	return bytes.TrimSpace(b)
}

func escaped(s string) string {
	var b bytes.Buffer
	_ = xml.EscapeText(&b, []byte(s)) // a Buffer never fails
	return b.String()
}
