package mapio_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	imagedraw "image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

type canvas interface {
	image.Image
	Set(x, y int, c color.Color)
}

func boundsOf(rows string) image.Rectangle {
	split := strings.Split(rows, "/")
	return image.Rect(0, 0, len(split[0]), len(split))
}

var inks = map[rune]color.Color{
	'#': color.Black, '-': color.Gray{150}, '_': color.Transparent,
	'r': color.RGBA{220, 0, 0, 255}, 'g': color.RGBA{0, 160, 0, 255}, 'b': color.RGBA{0, 0, 255, 255},
}

// paint draws rows parted by '/': '#' black, '-' grey, '_' clear, 'r', 'g' and 'b' in colour, and the rest white.
func paint(c canvas, rows string) canvas {
	for y, row := range strings.Split(rows, "/") {
		for x, char := range row {
			colour, ok := inks[char]
			if !ok {
				colour = color.White
			}
			c.Set(c.Bounds().Min.X+x, c.Bounds().Min.Y+y, colour)
		}
	}
	return c
}

func encode(encoder func(io.Writer, image.Image) error, picture image.Image) string {
	var out bytes.Buffer
	if err := encoder(&out, picture); err != nil {
		panic(err)
	}
	return out.String()
}

func pngOf(rows string) string {
	return encode(png.Encode, paint(image.NewNRGBA(boundsOf(rows)), rows))
}

func pngChunk(kind, content string) string {
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(content)))
	chunk = append(chunk, kind+content...)
	return string(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:])))
}

// rawPNG makes a PNG of filtered rows, with more chunks after the header.
func rawPNG(width, height uint32, depth, colourType byte, chunks string, rows []byte) string {
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height)
	return "\x89PNG\r\n\x1a\n" + pngChunk("IHDR", string(append(header, depth, colourType, 0, 0, 0))) +
		chunks + pngChunk("IDAT", compressed(zlib.NewWriter, rows)) + pngChunk("IEND", "")
}

func compressed[W io.WriteCloser](newWriter func(io.Writer) W, data []byte) string {
	var out bytes.Buffer
	w := newWriter(&out)
	must(w.Write(data))
	must(0, w.Close())
	return out.String()
}

// bmpV5 makes a white pixel and a black one, in 32 bits of which the last 8 are 0.
func bmpV5(alphaMask uint32) string {
	var header [34]uint32 // from the file's size on
	copy(header[:], []uint32{146, 0, 138, 124, 2, 1, 32<<16 | 1})
	header[16] = alphaMask
	return string(must(binary.Append([]byte("BM"), binary.LittleEndian, header))) + "\xff\xff\xff\x00\x00\x00\x00\x00"
}

func pictureReadings() []reading {
	const rows = "#........#./.#........."
	box, palette := boundsOf(rows), color.Palette{color.White, color.Black}
	asGIF := func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }
	asJPEG := func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, &jpeg.Options{Quality: 95}) }
	inset := encode(func(w io.Writer, m image.Image) error {
		frame, _ := m.(*image.Paletted)
		return gif.EncodeAll(w, &gif.GIF{Image: []*image.Paletted{frame}, Delay: []int{0}, Config: image.Config{Width: 4, Height: 3}})
	}, paint(image.NewPaletted(image.Rect(1, 1, 3, 2), palette), "#."))
	readings := []reading{
		{"GIF", encode(asGIF, paint(image.NewPaletted(box, palette), rows)), none, rows, ""},
		{"GIF with a small frame", inset, none, "..../.#../....", ""},
		{"JPEG", encode(asJPEG, paint(image.NewRGBA(box), rows)), none, rows, ""},
		{"BMP", encode(bmp.Encode, paint(image.NewRGBA(box), rows)), none, rows, ""},
		{"BMP whose fourth byte is padding", bmpV5(0), none, ".#", ""},
		{"BMP with alpha", bmpV5(0xff000000), none, "..", "no pixel is a wall"},
		{"PGM with a byte order mark", "\ufeffP2 2 1 255 255 0", none, ".#", ""},
		{"plain PBM", "P1 3 2 010\n0 0 1", none, zeroOne, ""},
		{"raw PBM", "P4 3 2\n\x40\x20", none, zeroOne, ""},
		{"plain PGM", "P2\n# note\n3 2 # size\n9# most\n9 4 5\n9 9 0", none, zeroOne, ""},
		{"raw PGM that opens with blanks", "P5 3 1 255\n\n #", none, "###", "--invert"},
		{"deep PGM", "P5 2 1 65535\n\x00\xff\xff\x00", none, "#.", ""},
		{"plain PPM", "P3 2 1 255 255 0 0 0 255 0", none, "#.", ""},
		{"raw PPM", "P6 2 1 255\n\x00\x00\xff\xff\xff\x00", none, "#.", ""},
		{"clear", pngOf("#_-."), none, "#...", ""},
		{"clear in 16 bits", encode(png.Encode, paint(image.NewNRGBA64(boundsOf("#_.")), "#_.")), none, "#..", ""},
		{"inverted", pngOf("#_-."), opts{Invert: true}, "..##", ""},
		{"threshold", pngOf("#_-."), opts{Threshold: 151}, "#.#.", ""},
		{"on the threshold", pngOf("#_-."), opts{Threshold: 150}, "#...", ""},
		{"blank", pngOf(".."), none, "..", "--threshold"},

		{"gaps", pngOf("###.#/#...#/..###/#####"), none, "###S#/#...#/G.###/#####", ""},
		{"wide gaps", pngOf("##...##/#.....#/#.....#/#.....#/#..####"), none, "##.S.##/#.....#/#.....#/#.....#/#G.####", ""},
		{"a gap round a corner", pngOf("..####/.....#/#....#/####.#"), none, "S.####/.....#/#....#/####G#", ""},
		{"rounded corners", pngOf(".#.####./#......#/#......#/.####.#."), none, ".#S####./#......#/#......#/.####G#.", ""},
		{"three gaps", pngOf("#.#.#/#...#/###.#"), none, "#.#.#/#...#/###.#", ""},
		{"no maze", pngOf("#..../...../....#"), none, "#..../...../....#", ""},
		{"margin", pngOf("...../.#.#./.#.#./.#.#."), none, "@@@@@/@#S#@/@#.#@/@#G#@", "margin"},
		{"margin as floor", pngOf("...../.#.#./.#.#./.#.#."), opts{Margin: mapio.MarginFloor}, "...../.#S#./.#.#./.#G#.", ""},
		{"margin as bedrock", pngOf("...../.###./.#.#./.###."), opts{Margin: mapio.MarginBedrock, KeepMargin: true}, "@@@@@/@###@/@#.#@/@###@", ""},
		{"a stray mark", pngOf("#...../....../..#.##/..#..#/..##.#"), none, "@@@@@@/@@@@@@/@@#S##/@@#..#/@@##G#", "margin"},
		{"a mark that touches", pngOf("....#../#.#####/#.....#/#.....#/#####.#"), none, "@@@@@@@/#S#####/#.....#/#.....#/#####G#", "margin"},
		{"spots", pngOf("#####/#b.r#/#####"), none, "#####/#S.G#/#####", "two spots"},
		{"a green spot is the start", pngOf("#####/#r.g#/#####"), none, "#####/#G.S#/#####", "start at 3,1"},
		{"spots outside the gaps", pngOf(".r.../#.###/#...#/###.#/...b."), none, "@@@@@/#S###/#...#/###G#/@@@@@", "gap at 3,3 stands for it"},
		{"three spots", pngOf("#######/#b.r.g#/#######"), none, "#######/##.#.##/#######", "exactly two small spots"},
		{"large patches", pngOf("#######/#bb.rr#/#######"), none, "#######/###.###/#######", "exactly two small spots"},
		{"strokes of colour", pngOf("############/#.bbb..rrr.#/############"), opts{KeepMargin: true}, "############/#.###..###.#/############", ""},
		{"a round spot on a wall", pngOf("############/#..b#.....g#/#.bbb......#/#..b#......#/############"), none, "############/#...#.....S#/#..G#......#/#...#......#/############", "spot at 3,2, and is taken to go on"},
		{"a spot in a doorway", pngOf("############/#..#......g#/#.bbb......#/#.bbb......#/#..#.......#/############"), none, "############/#..#......S#/#..G.......#/#..........#/#..#.......#/############", "doorway"},
		{"faint walls", pngOf("#.-./..-./..-."), none, "#.../..../....", "--threshold 216"},
		{"grey paper", pngOf("#---/----"), none, "#.../....", ""},
		{"white on black", pngOf("#####/#.#.#/#####"), none, "#####/#.#.#/#####", "--invert"},
		{"two obstacles in colour", pngOf("...../.b.r./....."), none, "...../.#.#./.....", ""},
		{"margin kept", pngOf("...../.#.#./.#.#./.#.#."), opts{KeepMargin: true}, "...../.#S#./.#.#./.#G#.", ""},
	}
	for _, c := range []canvas{
		image.NewGray(box), image.NewGray16(box), image.NewRGBA(box), image.NewRGBA64(box),
		image.NewPaletted(box, palette), image.NewPaletted(box, append(palette, color.Gray{9})),
	} {
		readings = append(readings, reading{fmt.Sprintf("PNG of %T", c), encode(png.Encode, paint(c, rows)), none, rows, ""})
	}
	return readings
}

func TestPictures(t *testing.T) { checkReadings(t, pictureReadings()) }

func pictureRefusals() []refusal {
	whole := pngOf("#./.#")
	return []refusal{
		{"truncated PNG", whole[:len(whole)-20], none, "truncated"},
		{"truncated header", whole[:20], none, "truncated"},
		{"damaged PNG", strings.Replace(whole, "IDAT", "IDAT\xff", 1), none, "PNG"},
		{"PNG past the limit", rawPNG(40000, 40000, 1, 0, "", nil), none, "40000×40000 … limit"},
		{"PNG too short for its size", rawPNG(16000, 16000, 8, 0, "", nil), none, "truncated"},
		{"PNG bomb", rawPNG(12000, 12000, 16, 6, pngChunk("tEXt", strings.Repeat("a", 1200000)), nil), none, "when decoded"},
		{"PNG past a lower limit", whole, opts{MaxCells: 3}, "limit of 3"},
		{"GIF too short for its size", "GIF89a\x30\x75\x30\x75\x00\x00\x00", none, "truncated"},
		{"PGM too short for its size", "P5 30000 30000 255\n", none, "truncated"},
		{"truncated PGM", "P2 2 2 255 1 2 3", none, "truncated"},
		{"PGM of no size", "P5 0 2 255\n", none, "no cells"},
		{"PGM of a huge size", "P5 99999999999999999999 2 255\n", none, "limit"},
		{"PGM value too large", "P2 1 1 9 10", none, "10 is past"},
		{"PGM with no range", "P2 1 1 0 0", none, "greatest value"},
		{"letter in a PBM", "P1 1 1 x", none, "'x'"},
		{"legend", whole, opts{Wall: "0"}, "--wall does not apply to a picture"},
		{"threshold of costs", whole, opts{Threshold: 9, Weighted: true}, "--threshold does not apply to a picture of costs"},
		{"threshold", whole, opts{Threshold: 256}, "--threshold"},
	}
}

func TestPictureRefusals(t *testing.T) { checkRefusals(t, pictureRefusals()) }

// Large mazes come as PNGs of one bit a pixel, with every kind of palette.
func TestOneBitPNGs(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	twoColours := pngChunk("PLTE", "\xff\xff\xff\x10\x20\x30")
	for _, kind := range []struct {
		colourType byte
		chunks     string
	}{
		{0, ""},
		{0, pngChunk("tRNS", "\x00\x00")},
		{3, twoColours},
		{3, twoColours + pngChunk("tRNS", "\xff\x00")},
		{3, pngChunk("PLTE", "\xff\xff\xff")},
	} {
		for width := 1; width < 40; width++ {
			var rows []byte
			for filter := range byte(10) {
				rows = append(rows, filter%5)
				for range (width + 7) / 8 {
					rows = append(rows, byte(random.Uint32()))
				}
			}
			file := rawPNG(uint32(width), 10, 1, kind.colourType, kind.chunks, rows)
			doc := must(mapio.Read(strings.NewReader(file), opts{KeepMargin: true}))
			picture := must(png.Decode(strings.NewReader(file)))
			for i := range 10 * width {
				p := image.Pt(i%width, i/width)
				_, green, _, alpha := picture.At(p.X, p.Y).RGBA()
				if wall := doc.Map.At(p).Kind == sapper.Wall; wall != (green < 0x8000 && alpha > 0) {
					t.Fatalf("%+v, width %d: %v is wrong", kind, width, p)
				}
			}
		}
	}
}

func TestSpotsWaitForTheUsersPoints(t *testing.T) {
	const doors = "#######/#..b..#/#..#..#/#..r..#/#######"
	doc := read(t, pngOf(doors), opts{KeepMargin: true})
	for _, c := range []struct {
		end   image.Point
		walls int
	}{{image.Pt(1, 1), 23}, {image.Pt(3, 3), 22}, {image.Pt(3, 3), 22}, {image.Pt(3, 1), 21}} {
		if err := doc.OpenSpots(c.end); err != nil || countKinds(doc)[sapper.Wall] != c.walls {
			t.Errorf("after %v: got %s, %v", c.end, draw(doc), err)
		}
	}
}

func TestASpotsOutlineIsNoWall(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 40, 14))
	fill := func(r image.Rectangle, c color.Color) {
		imagedraw.Draw(picture, r, image.NewUniform(c), image.Point{}, imagedraw.Src)
	}
	fill(picture.Rect, color.Black)
	fill(picture.Rect.Inset(1), color.White)
	for _, x := range []int{3, 25} {
		fill(image.Rect(x, 3, x+8, 11), color.Black)
		fill(image.Rect(x, 3, x+8, 11).Inset(1), color.RGBA{200, 0, 0, 255})
	}
	if doc := read(t, encode(png.Encode, picture), none); len(doc.Starts) != 1 || countKinds(doc)[sapper.Floor] != 38*12 {
		t.Errorf("got %s", draw(doc))
	}
}

func TestALightSpotInADoorwayStaysOpen(t *testing.T) {
	picture := paint(image.NewRGBA(image.Rect(0, 0, 12, 5)), "############/#..#......g#/#..........#/#..#.......#/############")
	picture.Set(3, 2, color.RGBA{255, 255, 0, 255})
	if doc := read(t, encode(png.Encode, picture), opts{KeepMargin: true}); doc.OpenSpots == nil || doc.Map.At(image.Pt(3, 2)).Kind != sapper.Floor {
		t.Errorf("got %s", draw(doc))
	}
}

// A disc that fills its corridor, or spills onto its walls, neither blocks a way nor opens one. Only one that covers them may be refused.
func TestRoundSpotsLeaveAMazeAsItWas(t *testing.T) {
	const cells = 7
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 300 {
		corridor, wall, spill := 6+random.IntN(9), 1+random.IntN(3), random.IntN(3)-1
		pitch := corridor + wall
		maze := image.NewRGBA(image.Rect(0, 0, cells*pitch+wall, cells*pitch+wall))
		room := func(cell image.Point) image.Rectangle {
			return image.Rect(wall, wall, pitch, pitch).Add(cell.Mul(pitch))
		}
		imagedraw.Draw(maze, maze.Rect, image.Black, image.Point{}, imagedraw.Src)
		for i := 1; i < cells*cells; i++ { // Each room opens to the left or upwards.
			cell, step := image.Pt(i%cells, i/cells), image.Pt(1, 0)
			if cell.X == 0 || cell.Y > 0 && random.IntN(2) == 0 {
				step = image.Pt(0, 1)
			}
			imagedraw.Draw(maze, room(cell).Union(room(cell.Sub(step))), image.White, image.Point{}, imagedraw.Src)
		}
		plain := read(t, encode(png.Encode, maze), opts{KeepMargin: true}).Map
		for i, colour := range []color.RGBA{{0, 160, 0, 255}, {220, 0, 0, 255}} {
			box := room(image.Pt(4*i+random.IntN(3), random.IntN(cells))).Inset(-spill)
			for at := range box.Dx() * box.Dy() {
				x, y := at%box.Dx(), at/box.Dx()
				if dx, dy := 2*x+1-box.Dx(), 2*y+1-box.Dy(); dx*dx+dy*dy <= box.Dx()*box.Dx() {
					maze.Set(box.Min.X+x, box.Min.Y+y, colour)
				}
			}
		}
		doc, err := mapio.Read(strings.NewReader(encode(png.Encode, maze)), none)
		if err != nil && spill >= wall {
			checkError(t, err, "covers walls whose course is in doubt")
			continue
		}
		must(0, err)
		lengthOn := func(m *sapper.Map) float64 {
			return must(must(sapper.NewFinder(m, sapper.Rules{})).Shortest(t.Context(), sapper.Query{From: doc.Starts[0], To: doc.Goals[0]}, 0)).Length
		}
		if got, want := lengthOn(doc.Map), lengthOn(plain); got != want {
			t.Errorf("round %d, with corridors of %d, walls of %d and a spill of %d: got %v, want %v", round, corridor, wall, spill, got, want)
		}
	}
}

func TestAPictureIsTurnedAsAViewerShowsIt(t *testing.T) {
	// Exif's numbers say where the first row and the first column of the saved picture lie.
	shown := []string{"##./...", ".##/...", ".../.##", ".../##.", "#./#./..", ".#/.#/..", "../.#/.#", "../#./#."}
	saved := paint(image.NewGray(boundsOf(shown[0])), shown[0])
	asPNG, asJPEG := encode(png.Encode, saved), encode(func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, &jpeg.Options{Quality: 100}) }, saved)
	for i, want := range shown {
		exif := "MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(rune(i+1)) + "\x00\x00\x00\x00\x00\x00"
		for _, file := range []string{asJPEG[:2] + "\xff\xe1\x00\x22Exif\x00\x00" + exif + asJPEG[2:], asPNG[:33] + pngChunk("eXIf", exif) + asPNG[33:]} {
			if got := draw(read(t, file, none)); got != want {
				t.Errorf("orientation %d of %.4q: got %s, want %s", i+1, file, got, want)
			}
			if got := draw(must(readROS(t, file, none))); got != shown[0] {
				t.Errorf("orientation %d: Nav2 does not turn an image, but got %s", i+1, got)
			}
		}
	}
}
