package mapio

import (
	"errors"
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/ros"
)

// keepOut makes bedrock of each cell whose centre lies on a closed cell of the mask, as Nav2's keep-out filter
// does. So the mask may have any size, origin and resolution.
func (r *reading) keepOut() (err error) {
	mask, err := r.readMask()
	if err != nil {
		return advice.Errorf("%v %s: %w", advice.Keepout, input.Quote(r.Keepout), err)
	}
	for _, note := range mask.notes {
		r.draft.Notef("in the keep-out mask, %v", note)
	}
	m, world := r.draft.Map, World(*r.draft.World)
	size, overlaps := world.Size, false
	world.Size.Y /= m.Shape().Depth
	for i := 0; i < size.X*size.Y && err == nil; i++ {
		at := image.Pt(i%size.X, i/size.X)
		onMask, isInside := mask.World.locate(world.Centre(image.Pt(at.X, at.Y%world.Size.Y)))
		overlaps = overlaps || isInside
		if isInside && mask.Map.At(onMask).Kind == sapper.Wall {
			err = m.Set(at, sapper.Cell{Kind: sapper.Bedrock})
		}
	}
	if !overlaps {
		return advice.Errorf("%v %s: by its origin and resolution, the mask lies wholly outside the map", advice.Keepout, input.Quote(r.Keepout))
	}
	return err
}

func (r *reading) readMask() (*Document, error) {
	mask := newReading(Options{MaxCells: r.MaxCells})
	mask.folder, mask.draft.Memory = r.folder, r.draft.Memory
	data, err := mask.readOther(r.Keepout)
	if err != nil {
		return nil, err
	}
	if formatOf(data) != rosFormat {
		return nil, errors.New("it is not a mask's YAML, which names the image and places it")
	}
	if err := ros.Read(mask.draft, input.WithoutEndMark(data), ros.Options{Unknown: sapper.Floor}); err != nil {
		return nil, err
	}
	r.files = append(r.files, mask.files...)
	return mask.document(rosFormat), nil
}
