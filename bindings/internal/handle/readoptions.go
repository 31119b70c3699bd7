//go:build !wasm

package handle

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unsafe"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/mapio"
)

func (o *ReadOptions) toGo() (mapio.Options, error) {
	costs, errCosts := o.Cost.slice()
	strengths, errStrengths := o.Strength.slice()
	noData, errNoData := o.Nodata.slice()
	inflate, errInflate := o.Inflate.slice()
	layers, errLayers := o.Layer.slice()
	properties, errProperties := o.Property.slice()
	tiles, errTiles := o.Tile.slice()
	margin, errMargin := choiceAt(o.Margin, advice.Margin, mapflags.Margins)
	unknown, errUnknown := choiceAt(o.Unknown, advice.Unknown, mapflags.Unknowns)
	wrap, errWrap := choiceAt(o.Wrap, advice.Wrap, mapflags.Wraps)
	opts := mapio.Options{
		Floor: stringAt(o.Floor), Wall: stringAt(o.Wall), Bedrock: stringAt(o.Bedrock), Marks: stringAt(o.Marks),
		Cost: map[rune]float64{}, Strength: map[rune]int64{}, Weighted: o.Weighted != 0, FirstLine: int(o.FirstLine),
		Threshold: int(o.Threshold), Invert: o.Invert != 0, Margin: margin, Radius: o.Radius, Unknown: unknown,
		Layers: stringsAt(layers), Properties: stringsAt(properties), Level: stringAt(o.Level),
		Heights: o.Heights != 0, Depth: int(o.Depth), Wrap: wrap, Oblong: o.Oblong != 0,
		Lattice: o.Lattice != 0, Keepout: stringAt(o.Keepout), KeepMargin: o.KeepMargin != 0,
	}
	for _, c := range costs {
		opts.Cost[rune(c.Character)] = c.Cost
	}
	for _, s := range strengths {
		opts.Strength[rune(s.Character)] = s.Strength
	}
	for _, tile := range tiles {
		opts.Tiles = append(opts.Tiles, int(tile))
	}
	switch {
	case len(noData) > 1:
		return opts, advice.Errorf("%v takes one number, not %d", advice.NoData, len(noData))
	case len(inflate) != 0 && len(inflate) != 2:
		return opts, advice.Errorf("%v takes a radius in metres and a rate of decay", advice.Inflate)
	}
	if noData != nil {
		opts.NoData = new(noData[0])
	}
	if inflate != nil {
		opts.Inflate = mapio.Inflation{Radius: inflate[0], Decay: inflate[1]}
	}
	return opts, cmp.Or(errCosts, errStrengths, errNoData, errInflate, errLayers, errProperties, errTiles, errMargin, errUnknown, errWrap)
}

// choiceAt returns the default for NULL.
func choiceAt[Choice any](word *byte, option advice.Option, choices map[string]Choice) (Choice, error) {
	choice, ok := choices[stringAt(word)]
	if !ok && word != nil {
		return choice, advice.Errorf("%v must be %s, not %q", option, strings.Join(slices.Sorted(maps.Keys(choices)), " or "), stringAt(word))
	}
	return choice, nil
}

// parseFlags reads a list that ends with NULL.
func parseFlags(next **byte) (opts mapio.Options, err error) {
	var args []string
	for ; next != nil && *next != nil; next = (**byte)(unsafe.Add(unsafe.Pointer(next), unsafe.Sizeof(*next))) {
		args = append(args, stringAt(*next))
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	mapflags.Register(flags, &opts)
	flags.StringVar(&opts.Marks, "marks", "", "")
	flags.BoolVar(&opts.Heights, "heights", false, "")
	flags.BoolVar(&opts.Oblong, "oblong", false, "")
	err = flags.Parse(args)
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("%q is not a flag", flags.Arg(0))
	}
	return opts, err
}

// stringAt copies text that ends with a zero byte. NULL is empty.
func stringAt(text *byte) string {
	var copied []byte
	for ; text != nil && *text != 0; text = (*byte)(unsafe.Add(unsafe.Pointer(text), 1)) {
		copied = append(copied, *text)
	}
	return string(copied)
}

func stringsAt(texts []*byte) (copied []string) {
	for _, text := range texts {
		copied = append(copied, stringAt(text))
	}
	return copied
}
