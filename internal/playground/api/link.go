package api

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook/lesson"
)

// A link is the part of the page's address after the #: a version, a dot, and
// the state. The state is unpadded URL base64 of a zlib stream, which holds a line
// of JSON, the State without its cells, and then the cells' bytes. Links outlive
// releases, so that reading must never change.
//
// Version 2 differs only in the fields that it may use. A copy of the playground that
// knows version 1 alone then refuses the link, where it would have dropped a rule.
const plainLink, linkWithGameRules = "1", "2"

// linkVersion copies the fields that version 1 has, and compares the JSON. So a new field needs version 2.
func (s *Scene) linkVersion() string {
	r := s.Rules
	plain := Scene{
		Width: s.Width, Height: s.Height, Palette: slices.Clone(s.Palette), Cells: s.Cells, From: s.From, To: s.To, Problem: s.Problem,
		Rules: Rules{Question: r.Question, Moves: r.Moves, BreakPrice: r.BreakPrice, JumpPrice: r.JumpPrice, JumpSpan: r.JumpSpan, Budget: r.Budget},
	}
	if r.Size == 1 { // which version 1 takes for granted
		plain.Rules.Size = 1
	}
	for i, t := range s.Palette {
		plain.Palette[i] = Tile{Kind: t.Kind, Cost: t.Cost, Strength: t.Strength}
	}
	whole, wholeErr := json.Marshal(s)
	known, knownErr := json.Marshal(plain)
	if errors.Join(wholeErr, knownErr) == nil && bytes.Equal(whole, known) && r.inEffect().Moves <= sapper.EightCutCorners {
		return plainLink
	}
	return linkWithGameRules
}

// A State is all that a link keeps.
type State struct {
	Scene Scene `json:"scene"`
	View  View  `json:"view"`
}

// A View is how the page shows a scene.
type View struct {
	// Methods holds none to show the route, one for a replay, or two to compare.
	Methods List[lesson.Method] `json:"methods,omitempty"`
	// Spent chooses a point of the trade-off curve.
	Spent *int64 `json:"spent,omitempty"`
}

func (v View) check() error {
	if len(v.Methods) > 2 {
		return fmt.Errorf("the page compares two methods, not %d", len(v.Methods))
	}
	for _, method := range v.Methods {
		if method.Title() == "" {
			return fmt.Errorf("%q is not a method", string(method))
		}
	}
	return nil
}

func (s State) link() (string, error) {
	cells := s.Scene.Cells
	s.Scene.Cells = nil
	level := zlib.BestCompression
	if len(cells) > 1<<14 { // The link is remade after each edit.
		level = zlib.BestSpeed
	}
	var packed bytes.Buffer
	packer, err := zlib.NewWriterLevel(&packed, level)
	if err != nil {
		return "", err
	}
	headerErr := json.NewEncoder(packer).Encode(s)
	_, cellsErr := packer.Write(cells)
	err = errors.Join(headerErr, cellsErr, packer.Close())
	return s.Scene.linkVersion() + "." + base64.RawURLEncoding.EncodeToString(packed.Bytes()), err
}

func stateOfLink(link string) (State, error) {
	version, encoded, ok := strings.Cut(link, ".")
	if !ok {
		return State{}, errors.New("the link does not begin with a version")
	}
	if version != plainLink && version != linkWithGameRules {
		return State{}, fmt.Errorf("the link has version %.20q, and this Sapper reads up to version %s", version, linkWithGameRules)
	}
	s, err := unpack(encoded)
	if errors.Is(err, ErrTooLarge) {
		return State{}, err
	}
	if err != nil {
		return State{}, errors.New("the link is damaged or cut short") // Which decoder noticed is of no use.
	}
	return s, s.View.check()
}

func unpack(encoded string) (s State, err error) {
	unpacker, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(encoded)))
	if err != nil {
		return s, err
	}
	plain, err := io.ReadAll(io.LimitReader(unpacker, MaxRequestBytes+1))
	if err != nil {
		return s, err
	}
	if len(plain) > MaxRequestBytes {
		return s, ErrTooLarge
	}
	header, cells, _ := bytes.Cut(plain, []byte("\n"))
	err = json.Unmarshal(header, &s)
	s.Scene.Cells = cells
	return s, err
}
