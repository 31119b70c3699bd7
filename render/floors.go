package render

import (
	"image"
	"image/color"
	"slices"
	"strconv"

	"github.com/sapper/sapper"
)

// A map's floors are drawn side by side, each as a map of its own.

// mostFloors bounds those of an image. More would be too small to read.
const mostFloors = 36

func (s *scene) hasFloors() bool { return s.shape.FloorRows != 0 }

func (s *scene) floorOf(cell image.Point) int { return s.shape.FloorOf(cell.Y) }

// cellsOf returns those of a floor.
func (s *scene) cellsOf(floor int) image.Rectangle {
	return s.shape.FloorAt(image.Pt(0, floor*s.shape.FloorRows))
}

func floorName(floor int) string { return "floor " + strconv.Itoa(floor) }

// chooseFloors returns so many at most, in order. Those with an end have the first claim, and then those that a route visits.
// Where not all fit, a picture of routes shows no others.
func (s *scene) chooseFloors(most int) (chosen []int) {
	const isOther, isVisited, hasEnd = 0, 1, 2
	claims := make([]uint8, s.shape.Depth())
	for _, r := range s.Routes {
		for _, step := range r.Steps {
			claims[s.floorOf(step.At)] = isVisited
		}
	}
	for _, end := range slices.Concat(s.Starts, s.Goals) {
		claims[s.floorOf(end)] = hasEnd
	}
	wanted := []uint8{hasEnd, isVisited}
	if len(claims) <= most || s.Field != nil || len(s.Routes) == 0 || !slices.Contains(claims, hasEnd) {
		wanted = append(wanted, isOther)
	}
	for _, claim := range wanted {
		var floors []int
		for floor := range claims {
			if claims[floor] == claim {
				floors = append(floors, floor)
			}
		}
		room := int64(min(len(floors), most-len(chosen)))
		for i := range room {
			chosen = append(chosen, floors[i*int64(len(floors))/room])
		}
	}
	slices.Sort(chosen)
	return chosen
}

// floorTags gives the cells where a route leaves the panel's floor the number of the one that it goes to.
func (p panel) floorTags(r sapper.Route, colour color.RGBA) {
	radius := max(p.ringRadius(), 8*p.view.unit)
	// A tag stands aside, so that it hides no break, and no start hides it.
	aside, drawn := vec{0.7*p.endRadius() + radius, -0.6*p.endRadius() - 0.7*radius}, newCrowd(radius)
	for i := 1; i < len(r.Steps); i++ {
		from, to := r.Steps[i-1].At, r.Steps[i].At
		if at := p.centre(from).plus(aside); p.holds(from) && !p.holds(to) && drawn.admits(at) {
			drawTag(p.canvas, at, radius, colour, strconv.Itoa(p.floorOf(to)))
		}
	}
}
